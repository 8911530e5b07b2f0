//! The repository that the current directory was cloned from.

use std::process::Command;

use ureq::http::Uri;

use crate::error::Result;
use crate::{RepositoryName, Server};

#[derive(Debug, PartialEq, Eq)]
pub struct Origin {
    /// The likely address of its server.
    pub site: String,
    path: String,
}

impl Origin {
    pub fn of_current_directory() -> Result<Self> {
        let output = Command::new("git").args(["remote", "get-url", "origin"]).output();
        let output = output.map_err(|error| format!("cannot run git: {error}"))?;
        // The URL is not repeated in the message, because it may hold a password.
        let cause = if output.status.success() {
            "this checkout's `origin` is not on a server".to_owned()
        } else {
            format!("cannot find this checkout's `origin` ({})", String::from_utf8_lossy(&output.stderr).trim())
        };
        Self::parse(String::from_utf8_lossy(&output.stdout).trim())
            .ok_or_else(|| format!("{cause}; name a repository as OWNER/NAME, or pass --org or --repos-from").into())
    }

    fn parse(url: &str) -> Option<Self> {
        let url = if url.contains("://") { url.to_owned() } else { format!("ssh://{}", url.replacen(':', "/", 1)) };
        let uri: Uri = url.parse().ok()?;
        let site = match uri.scheme_str()? {
            scheme @ ("http" | "https") => format!("{scheme}://{}", uri.authority()?.as_str().rsplit('@').next()?),
            _ => format!("https://{}", uri.host().filter(|host| !host.starts_with('.'))?),
        };
        Some(Self { site, path: uri.path().trim_matches('/').to_owned() })
    }

    /// Leaves out the path that the server is installed under.
    pub fn repository(&self, server: &Server) -> Result<RepositoryName> {
        let prefix = server.web.splitn(4, '/').nth(3).map(|prefix| format!("{prefix}/")).unwrap_or_default();
        Ok(self.path.strip_prefix(&prefix).unwrap_or(&self.path).parse::<RepositoryName>()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ForgeKind;

    #[test]
    fn reads_each_form_of_remote() {
        let server = Server::new(Some(ForgeKind::GitLab), "https://git.test/lab").unwrap();
        let cases = [
            ("git@git.test:acme/net/infra.git", "https://git.test"),
            ("ssh://git@git.test:2222/acme/net/infra", "https://git.test"),
            ("http://me:secret@git.test:8080/lab/acme/net/infra.git/", "http://git.test:8080"),
        ];
        for (url, site) in cases {
            let origin = Origin::parse(url).unwrap();
            assert_eq!(origin.site, site);
            assert_eq!(origin.repository(&server).unwrap().to_string(), "acme/net/infra");
        }
        for url in ["", "/srv/acme/infra.git", "../acme/infra", "file:///srv/acme/infra"] {
            assert_eq!(Origin::parse(url), None, "{url}");
        }
    }
}
