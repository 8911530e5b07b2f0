//! The byte prefilter: one search of each file decides which rules run on which units.

use std::collections::{BTreeMap, BTreeSet};

use aho_corasick::AhoCorasick;
use rayon::prelude::*;

use crate::{FileError, Job, Language, ReadError, SourcePath, SourcePathBuf, Sources, Unit, folder_of};

/// A language's place in the job, and the unit's path.
pub(crate) type UnitKey = (usize, SourcePathBuf);

pub(crate) struct Plan<'a> {
    job: Job<'a>,
    filters: Vec<Prefilter>,
    pub units: BTreeMap<UnitKey, Unit>,
    pub errors: Vec<FileError>,
}

impl<'a> Plan<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let filters = job.languages.iter().map(|&language| Prefilter::new(&job, language)).collect();
        Self { job, filters, units: BTreeMap::new(), errors: Vec::new() }
    }

    /// Adds the work that these named files call for, and returns the units that gained any.
    pub fn add(&mut self, files: &BTreeSet<SourcePathBuf>, sources: &dyn Sources) -> BTreeSet<UnitKey> {
        let mut grown = BTreeSet::new();
        for (index, &language) in self.job.languages.iter().enumerate() {
            // For each unit, the named files that hold a far end, and the rules whose end it is.
            let mut far_ends: BTreeMap<SourcePathBuf, (Vec<SourcePathBuf>, BTreeSet<&str>)> = BTreeMap::new();
            let mut near_ends: BTreeMap<&SourcePath, BTreeSet<&str>> = BTreeMap::new();
            for (path, hits) in self.search(index, files.iter(), sources) {
                let hits = hits.unwrap_or_else(|error| {
                    self.errors.push(FileError { path: path.clone(), message: error.to_string() });
                    Hits::default()
                });
                grown.extend(self.trigger(index, path, hits.triggers.into_iter()));
                if !hits.near_ends.is_empty() {
                    near_ends.entry(folder_of(path)).or_default().extend(hits.near_ends);
                }
                if !hits.far_ends.is_empty() {
                    let (files, rules) = far_ends.entry(language.unit_of(path)).or_default();
                    files.push(path.clone());
                    rules.extend(hits.far_ends);
                }
            }

            let far = far_ends.into_values().map(|(files, rules)| (language.neighbours(&files, sources), rules));
            let near = near_ends.into_iter().map(|(folder, rules)| (sources.files_in(folder), rules));
            let mut wanted: BTreeMap<SourcePathBuf, BTreeSet<&str>> = BTreeMap::new();
            for (paths, rules) in far.chain(near) {
                paths.into_iter().for_each(|path| wanted.entry(path).or_default().extend(&rules));
            }
            for (path, hits) in self.search(index, wanted.keys(), sources) {
                let rules = hits.unwrap_or_default().triggers.into_iter().filter(|rule| wanted[path].contains(rule));
                grown.extend(self.trigger(index, path, rules));
            }
        }
        grown
    }

    fn search<'f>(
        &self,
        language: usize,
        files: impl Iterator<Item = &'f SourcePathBuf>,
        sources: &dyn Sources,
    ) -> Vec<(&'f SourcePathBuf, Result<Hits, ReadError>)> {
        let filter = &self.filters[language];
        let wanted = |path: &&SourcePathBuf| !filter.markers.is_empty() && self.job.languages[language].reads(path);
        let files: Vec<_> = files.filter(wanted).collect();
        files.into_par_iter().map(|path| (path, filter.search(path, sources, self.job.prefilter))).collect()
    }

    fn trigger(
        &mut self,
        language: usize,
        path: &SourcePath,
        rules: impl Iterator<Item = &'static str>,
    ) -> Option<UnitKey> {
        let mut grown = None;
        for rule in rules {
            let key = (language, self.job.languages[language].unit_of(path));
            let unit = self.units.entry(key.clone()).or_insert_with(|| Unit { path: key.1.clone(), ..Unit::default() });
            if unit.triggered.entry(rule).or_default().insert(path.to_owned()) {
                grown = Some(key);
            }
        }
        grown
    }
}

#[derive(Default)]
struct Hits {
    triggers: BTreeSet<&'static str>,
    near_ends: BTreeSet<&'static str>,
    far_ends: BTreeSet<&'static str>,
}

struct Marker {
    text: String,
    rule: &'static str,
    /// Where a hit is recorded.
    role: fn(&mut Hits) -> &mut BTreeSet<&'static str>,
}

struct Prefilter {
    markers: Vec<Marker>,
    searcher: AhoCorasick,
}

impl Prefilter {
    fn new(job: &Job, language: &dyn Language) -> Self {
        let mut markers = Vec::new();
        for rule in language.rules().into_iter().filter(|rule| job.selection.runs(rule.id())) {
            let marker = |text, role| Marker { text, rule: rule.id(), role };
            markers.extend(language.triggers(rule).into_iter().map(|text| marker(text, |hits| &mut hits.triggers)));
            if !job.scope.whole_project {
                markers
                    .extend(rule.near_ends().iter().map(|&text| marker(text.to_owned(), |hits| &mut hits.near_ends)));
                markers.extend(rule.far_ends().iter().map(|&text| marker(text.to_owned(), |hits| &mut hits.far_ends)));
            }
        }
        // Leftmost matching is what lets the searcher use SIMD.
        let searcher = AhoCorasick::builder()
            .match_kind(aho_corasick::MatchKind::LeftmostFirst)
            .build(markers.iter().map(|marker| &marker.text).collect::<BTreeSet<_>>())
            .expect("markers are few and short");
        Self { markers, searcher }
    }

    fn search(&self, path: &SourcePath, sources: &dyn Sources, enabled: bool) -> Result<Hits, ReadError> {
        let bytes = sources.bytes(path)?;
        // No marker could match in UTF-16, and silence would read as "nothing to fix".
        if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
            return Err(ReadError::NotUtf8(0));
        }
        let mut missing: Vec<&Marker> = self.markers.iter().collect();
        let mut hits = Hits::default();
        let mut from = 0;
        let mut take = |missing: &mut Vec<&Marker>, found: &dyn Fn(&Marker) -> bool| {
            for marker in missing.extract_if(.., |marker| found(marker)) {
                (marker.role)(&mut hits).insert(marker.rule);
            }
        };
        if !enabled {
            take(&mut missing, &|_| true);
        }
        // Markers may overlap, so every one is tried at each match, and the search resumes one byte on.
        while !missing.is_empty()
            && let Some(found) = bytes.get(from..).and_then(|rest| self.searcher.find(rest))
        {
            let at = from + found.start();
            take(&mut missing, &|marker| bytes[at..].starts_with(marker.text.as_bytes()));
            from = at + 1;
        }
        Ok(hits)
    }
}
