//! What Terraform roots are deployed with, as `iacfix.toml`, `--var-file` and `--plan` say.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use iacfix_engine::SourcePathBuf;
use iacfix_terraform::{DeclaredDeployment, Options, Plan};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Overrides;
use super::layers::Layer;

/// One root with one set of inputs. Its paths are relative to this file.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Deployment {
    /// The root module's folder. Without it, every root that the var files fit.
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    root: Option<PathBuf>,
    /// As `-var-file` would name them: a later one overrides an earlier.
    var_files: Vec<PathBuf>,
    /// The value of `terraform.workspace`.
    #[schemars(with = "String", skip_serializing_if = "Option::is_none")]
    workspace: Option<String>,
}

pub struct Inputs {
    /// With real, absolute paths.
    deployments: Vec<Deployment>,
    plan: Option<Arc<Plan>>,
}

impl Inputs {
    pub fn new(layers: &[Layer], flags: &Overrides) -> Result<Self> {
        let of_layer =
            |layer: &Layer| layer.blame(layer.config.deployments.iter().map(|it| it.resolved(&layer.folder)).collect());
        let deployments = match flags.var_files.clone() {
            var_files if !var_files.is_empty() => vec![Deployment { var_files, ..Deployment::default() }],
            _ => layers.iter().map(of_layer).collect::<Result<Vec<Vec<_>>>>()?.concat(),
        };
        Ok(Self { deployments, plan: flags.plan.clone() })
    }

    /// Those of the deployments that lie in a project.
    pub fn within(&self, project: &Path) -> Options {
        let relative = |path: &PathBuf| SourcePathBuf::from_path(path.strip_prefix(project).ok()?);
        let declared = |Deployment { root, var_files, workspace }: &Deployment| {
            let root = root.as_ref().map_or(Some(None), |root| relative(root).map(Some))?;
            let var_files = var_files.iter().map(relative).collect::<Option<_>>()?;
            Some(DeclaredDeployment { root, var_files, workspace: workspace.clone() })
        };
        let deployments = self.deployments.iter().filter_map(declared).collect();
        Options { deployments, plan: self.plan.clone(), ..Options::default() }
    }
}

impl Deployment {
    fn resolved(&self, folder: &Path) -> Result<Self> {
        let real = |path: &PathBuf| {
            folder.join(path).canonicalize().with_context(|| format!("deployments: {}", path.display()))
        };
        let var_files = self.var_files.iter().map(real).collect::<Result<_>>()?;
        Ok(Self { root: self.root.as_ref().map(real).transpose()?, var_files, workspace: self.workspace.clone() })
    }
}
