//! A script and its files in memory, run and ready to be drawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use animscript::studio::Recorder;
use animscript::studio::art::{Art, Files, Sheets};
use animscript::studio::recording::Recording;
use animscript::studio::scenario::Scenario;
use animscript::studio::scene::Scene;
use animscript::studio::simulation::Sampling;
use animscript::{Compiler, LoadedFile, Time};

#[derive(Clone)]
struct Memory(BTreeMap<String, Vec<u8>>);

impl Files for Memory {
    fn imported(&self, importer: &str, path: &str) -> Result<(String, Vec<u8>), String> {
        Ok((path.to_owned(), self.beside(importer, path)?))
    }

    fn beside(&self, _: &str, path: &str) -> Result<Vec<u8>, String> {
        self.0.get(path).cloned().ok_or_else(|| "it is missing".to_owned())
    }
}

pub struct Shown {
    pub art: Art,
    pub recording: Recording,
}

impl Shown {
    /// Has a frame for each of the times, in seconds.
    #[track_caller]
    pub fn at(times: &[f64], source: &str, files: &[(&str, Vec<u8>)]) -> Self {
        let files = Memory(files.iter().map(|it| (it.0.to_owned(), it.1.clone())).collect());
        let imports = files.clone();
        let load = move |_: &str, path: &str| Ok(LoadedFile::new(path, imports.0[path].clone()));
        let script = Compiler::new().loader(load).compile("a.anim", source).unwrap();
        let times: Vec<_> = times.iter().map(|&it| Time::from_secs(it).unwrap()).collect();
        let scenario = Scenario { until: times.last().copied(), ..Scenario::default() };
        let plan = scenario.plan(Some(&script)).unwrap();
        let recording = Recorder::default().record(&plan, &Sampling::at(times.clone())).unwrap();
        assert_eq!(recording.frames.len(), times.len(), "the script ends too early");
        Self { art: Art::load(&script, Sheets::default(), Arc::new(files)), recording }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.recording, &self.art, 1.0)
    }

    pub fn warnings(&self) -> Vec<String> {
        [self.art.problems.clone(), self.scene().warnings].concat()
    }
}
