use std::{fmt, sync::Arc};

use moongate_content::Settings;
use moongate_values::TileTable;

use crate::compile::{self, settings};
use crate::files::File;
use crate::report::Report;
use crate::{Catalog, Diagnostic, Scripts, Source, scripts};

/// Loads and checks a whole root, and reports every problem in it.
///
/// `tiles` says what each graphic weighs, where it is worn and whether it stacks, for templates
/// that do not say so themselves. It comes from client files, or is built in.
pub fn load(source: &Source, tiles: impl Into<Arc<TileTable>>, options: &Options) -> Loaded {
    let compiled = compile_with(
        source,
        &["config", "data", scripts::FOLDER, "templates"],
        options,
        |report| compile::catalog(tiles.into(), report),
    );
    let (diagnostics, catalog) = compiled;
    Loaded {
        catalog: catalog.map(|(catalog, files)| Catalog { files, ..catalog }),
        diagnostics,
    }
}

/// Loads only `config/moongate.toml` and the overrides, as is needed to find the client's files.
///
/// [`load`] reads them again and repeats these diagnostics.
pub fn load_settings(source: &Source, options: &Options) -> LoadedSettings {
    let (diagnostics, settings) = compile_with(source, &["config"], options, |report| {
        settings::read(report).values
    });
    LoadedSettings {
        settings: settings.map(|(settings, _)| settings),
        diagnostics,
    }
}

/// Reads only `scripts/`.
///
/// # Errors
///
/// A file cannot be read, or is not UTF-8.
pub fn load_scripts(source: &Source) -> Result<Scripts, LoadError> {
    let (diagnostics, read) = compile_with(
        source,
        &[scripts::FOLDER],
        &Options::default(),
        scripts::read,
    );
    let scripts = read.map(|(scripts, _)| scripts);
    scripts.ok_or(LoadError { diagnostics })
}

/// Reads the TOML and JSON files under `data/scenarios/`, which [`load`] passes over: pairs of a
/// path from the root and a text, in the order of the paths.
///
/// # Errors
///
/// A file cannot be read, or is not UTF-8.
pub fn load_scenarios(source: &Source) -> Result<Vec<(String, String)>, LoadError> {
    let diagnostics = match source.read_scenarios() {
        Ok((files, problems)) if problems.is_empty() => {
            return Ok(files.into_iter().map(|it| (it.path, it.text)).collect());
        }
        Ok((_, problems)) => problems,
        Err(refusal) => vec![*refusal],
    };
    Err(LoadError { diagnostics })
}

fn compile_with<T>(
    source: &Source,
    folders: &[&str],
    options: &Options,
    compile: impl FnOnce(&mut Report<'_>) -> T,
) -> (Vec<Diagnostic>, Option<(T, Vec<File>)>) {
    let (mut files, problems) = match source.read(folders) {
        Ok(read) => read,
        Err(refusal) => return (vec![*refusal], None),
    };
    files.extend(
        options
            .overrides
            .iter()
            .map(|(name, value)| settings::override_file(name, value)),
    );
    let mut report = Report::new(&files, options.is_partial);
    for problem in problems {
        report.add(problem);
    }
    let compiled = compile(&mut report);
    let (diagnostics, has_errors) = report.finish();
    (diagnostics, (!has_errors).then_some((compiled, files)))
}

/// How to load a root. The default is as the server does, with no overrides.
#[derive(Clone, Debug, Default)]
pub struct Options {
    overrides: Vec<(String, String)>,
    is_partial: bool,
}

impl Options {
    /// Overrides settings with pairs such as (`MOONGATE__NETWORK__LOGIN_PORT`, `2600`); a later pair
    /// wins. Names that do not start with `MOONGATE__` are passed over, so the whole environment
    /// can be given.
    #[must_use]
    pub fn with_overrides<N: Into<String>, V: Into<String>>(
        mut self,
        pairs: impl IntoIterator<Item = (N, V)>,
    ) -> Self {
        let pairs = pairs
            .into_iter()
            .map(|(name, value)| (name.into(), value.into()));
        self.overrides
            .extend(pairs.filter(|(name, _)| name.starts_with(settings::PREFIX)));
        self
    }

    /// Accepts a root that could not run a shard: the data files, the backpack and the gold may be
    /// absent. Whatever is there is checked as usual.
    #[must_use]
    pub fn partial(self) -> Self {
        Self {
            is_partial: true,
            ..self
        }
    }
}

/// What came of [`load`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// `None` if any diagnostic is an error.
    pub catalog: Option<Catalog>,
    /// Errors and warnings, in the order of files and lines.
    pub diagnostics: Vec<Diagnostic>,
}

impl Loaded {
    /// The catalog, for one who has no use for warnings.
    ///
    /// # Errors
    ///
    /// The root has an error.
    pub fn into_result(self) -> Result<Catalog, LoadError> {
        self.catalog.ok_or(LoadError {
            diagnostics: self.diagnostics,
        })
    }
}

/// A root that does not load. It displays as all of its diagnostics, with `{:?}` too.
#[non_exhaustive]
pub struct LoadError {
    /// Errors and warnings, in the order of files and lines.
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the root does not load")?;
        self.diagnostics
            .iter()
            .try_for_each(|diagnostic| write!(f, "\n\n{diagnostic}"))
    }
}

impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}

/// What came of [`load_settings`].
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadedSettings {
    /// `None` if any diagnostic is an error.
    pub settings: Option<Settings>,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
}
