//! The settings of a module: each chain of calls that leads to it, with any inputs and with each deployment's.

use std::cell::OnceCell;
use std::rc::Rc;

use iacfix_engine::{Finding, SourcePathBuf};

use super::site::SiteKey;
use super::{Block, Deployment, Module, Project, Reads, Role, Site};

/// Past this, the module is taken to have callers out of sight.
const MAX_CHAINS: usize = 2000;
/// The instances of one call that are told apart.
pub const MAX_CALL_INSTANCES: usize = 200;

pub struct Settings<'p> {
    module: Module<'p>,
    found: OnceCell<Found<'p>>,
}

struct Found<'p> {
    chains: Rc<[Chain<'p>]>,
    /// Why there may be callers beyond these.
    other_callers: Option<String>,
}

pub struct Chain<'p> {
    /// Open: a root, or a module that others may call.
    top: Module<'p>,
    calls: Vec<Site<'p>>,
    /// Whether the top is a root, and so has deployments.
    is_deployed: bool,
    with_any_inputs: OnceCell<(Vec<Setting<'p>>, Reads)>,
    deployed: OnceCell<Vec<Setting<'p>>>,
}

/// Finds a chain again in another project.
pub struct Route {
    top: SourcePathBuf,
    calls: Vec<SiteKey>,
    is_deployed: bool,
}

pub struct Setting<'p> {
    pub module: Module<'p>,
    deployment: Option<&'p Deployment>,
}

impl<'p> Settings<'p> {
    pub fn new(module: Module<'p>) -> Self {
        Self { module, found: OnceCell::new() }
    }

    pub fn open(&self) -> Setting<'p> {
        Setting { module: self.module, deployment: None }
    }

    /// False for a module that is private to its callers: none of them sees it open.
    pub fn is_open_a_setting(&self) -> bool {
        self.chains().iter().any(Chain::is_open_module)
    }

    pub fn chains(&self) -> Rc<[Chain<'p>]> {
        self.found().chains.clone()
    }

    pub fn other_callers(&self) -> Option<&str> {
        self.found().other_callers.as_deref()
    }

    /// False if the block is switched off in every deployment in sight.
    pub fn is_deployed(&self, block: Block<'p>) -> bool {
        if Reads::apart(|| block.is_always_there()).0 {
            return true;
        }
        let is_on = |setting: &Setting<'p>| !Reads::apart(|| block.within(setting.module).is_switched_off()).0;
        self.chains().iter().any(|chain| chain.deployed().iter().any(is_on))
    }

    fn found(&self) -> &Found<'p> {
        self.found.get_or_init(|| Reads::apart(|| self.find()).0)
    }

    fn find(&self) -> Found<'p> {
        let (mut chains, mut other_callers, mut steps) = (Vec::new(), None, 0);
        let mut open = std::collections::VecDeque::from([(self.module, Vec::<Site>::new())]);
        while let Some((top, calls)) = open.pop_front() {
            let callers = top.callers();
            steps += 1 + callers.len();
            let is_endless = steps > 2 * MAX_CHAINS || calls.iter().skip(1).any(|call| call.module == top);
            let reason = top
                .other_callers(&callers)
                .or_else(|| is_endless.then(|| "the module's callers can't all be followed".to_owned()));
            if !is_endless {
                open.extend(callers.iter().map(|&call| (call.module, [&[call], &calls[..]].concat())));
            }
            if callers.is_empty() || reason.is_some() {
                let is_deployed = callers.is_empty() || !top.terragrunt_units().is_empty();
                chains.push(Chain::new(top, calls, is_deployed));
            }
            other_callers = other_callers.or(reason);
        }
        Found { chains: chains.into(), other_callers }
    }
}

impl<'p> Chain<'p> {
    fn new(top: Module<'p>, calls: Vec<Site<'p>>, is_deployed: bool) -> Self {
        Self { top, calls, is_deployed, with_any_inputs: OnceCell::new(), deployed: OnceCell::new() }
    }

    pub fn along(route: &Route, project: &'p Project<'p>) -> Self {
        let calls = route.calls.iter().map(|call| project.site(call)).collect();
        Self::new(project.open_module(&route.top), calls, route.is_deployed)
    }

    pub fn route(&self) -> Route {
        let calls = self.calls.iter().map(|call| call.key()).collect();
        Route { top: self.top.path().to_owned(), calls, is_deployed: self.is_deployed }
    }

    pub fn has_top_of(&self, other: &Self) -> bool {
        self.top == other.top
    }

    pub fn is_open_module(&self) -> bool {
        self.calls.is_empty()
    }

    pub fn with_any_inputs(&self) -> &[Setting<'p>] {
        &self.open_descent().0
    }

    pub fn deployed(&self) -> &[Setting<'p>] {
        self.deployed.get_or_init(|| {
            let deployments = if self.is_deployed { self.top.deployments() } else { &[] };
            let each =
                deployments.iter().flat_map(|it| Reads::apart(|| self.descend(self.top.deployed(it), Some(it))).0);
            each.collect()
        })
    }

    /// Whether a deployment could change an answer that read this much.
    pub fn depends_on_inputs(&self, reads: Reads) -> bool {
        // The instances of a call decide what its arguments are.
        let has_open_keys = || self.open_descent().1.contains(Reads::INPUT | Reads::INSTANCE);
        reads.contains(Reads::INPUT) || reads.contains(Reads::INSTANCE) && has_open_keys()
    }

    fn open_descent(&self) -> &(Vec<Setting<'p>>, Reads) {
        self.with_any_inputs.get_or_init(|| Reads::apart(|| self.descend(self.top, None)))
    }

    fn descend(&self, top: Module<'p>, deployment: Option<&'p Deployment>) -> Vec<Setting<'p>> {
        top.project().renew_budget();
        let modules = self.calls.iter().fold(vec![top], |modules, &call| {
            modules.into_iter().flat_map(|module| instances_of(Site { module, ..call })).take(MAX_CHAINS).collect()
        });
        modules.into_iter().map(|module| Setting { module, deployment }).collect()
    }
}

/// One handle for each instance whose key is known, and one for all of them if there may be others.
fn instances_of(call: Site) -> Vec<Module> {
    let Some(block) = call.block().filter(|block| block.repetition().is_some()) else {
        return Vec::from_iter(call.called_module(None));
    };
    let instances = block.instances();
    let keys = instances.certain.iter().chain(&instances.possible).map(|it| call.module.project().known(it.own_key()?));
    let mut keys = crate::model::distinct(keys);
    if keys.len() > MAX_CALL_INSTANCES {
        keys.splice(MAX_CALL_INSTANCES.., [None]);
    }
    if keys.contains(&None) {
        Reads::INSTANCE.note();
    }
    keys.into_iter().filter_map(|key| call.called_module(key)).collect()
}

impl Setting<'_> {
    pub fn is_open(&self) -> bool {
        self.module.role() == Role::Open
    }

    /// The less a setting assumes, the lower this is.
    pub fn rank(&self) -> u8 {
        u8::from(!self.is_open()) + u8::from(self.deployment.is_some())
    }

    /// Words for the state that this setting certainly has to itself, if it has one.
    pub fn own_state(&self) -> Option<String> {
        let (root, deployment) = (self.module.root(), self.deployment?);
        match (&deployment.unit, &deployment.workspace) {
            (Some(unit), _) => Some(unit.to_string()),
            (_, Some(workspace)) => Some(format!("workspace {workspace} of {}", root.path())),
            _ => root.backend().map(|_| root.path().to_string()),
        }
    }

    /// Says in which setting a finding holds.
    pub fn describe(&self, mut finding: Finding) -> Finding {
        if let Some(deployment) = self.deployment {
            finding.message += &format!(" ({deployment})");
            finding.deployers.extend(deployment.unit.clone());
        }
        let calls = Reads::apart(|| Vec::from_iter(self.module.with_ancestors().filter_map(Module::call))).0;
        finding.deployers.extend(calls.into_iter().map(|call| call.file.path.to_owned()));
        finding
    }
}
