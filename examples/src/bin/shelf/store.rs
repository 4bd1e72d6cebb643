//! Snapshots as folders, and one file that lists their names in the order in which they were made.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) struct Store {
    root: PathBuf,
    pub(crate) names: Vec<String>,
}

impl Store {
    pub(crate) fn open(root: PathBuf) -> io::Result<Self> {
        let names = match fs::read_to_string(root.join("names")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => read?,
        };
        Ok(Self { root, names: names.lines().map(str::to_owned).collect() })
    }

    /// The folder of a snapshot that exists.
    pub(crate) fn folder(&self, name: &str) -> io::Result<PathBuf> {
        if self.names.iter().any(|known| known == name) {
            Ok(self.root.join("snapshots").join(name))
        } else {
            Err(io::Error::other(format!("there is no snapshot {name}")))
        }
    }

    pub(crate) fn create(&mut self, name: &str, source: &Path, exclude: &[String]) -> io::Result<()> {
        let mut paths = files(source)?;
        let is_excluded = |path: &Path| exclude.iter().any(|ending| path.to_string_lossy().ends_with(ending));
        let folder = self.free_folder(name)?;
        fs::create_dir_all(&folder)?;
        // The shelf may be inside the folder that is copied.
        let (source, root) = (source.canonicalize()?, self.root.canonicalize()?);
        paths.retain(|path| !is_excluded(path) && (source.starts_with(&root) || !source.join(path).starts_with(&root)));
        copy(&paths, &source, &folder)?;
        self.names.push(name.to_owned());
        self.save()
    }

    pub(crate) fn rename(&mut self, old: &str, new: &str) -> io::Result<()> {
        fs::rename(self.folder(old)?, self.free_folder(new)?)?;
        self.names.iter_mut().filter(|name| *name == old).for_each(|name| new.clone_into(name));
        self.save()
    }

    pub(crate) fn remove(&mut self, name: &str) -> io::Result<()> {
        fs::remove_dir_all(self.folder(name)?)?;
        self.names.retain(|known| known != name);
        self.save()
    }

    fn free_folder(&self, name: &str) -> io::Result<PathBuf> {
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_') {
            return Err(io::Error::other("a name has only letters, digits, - and _"));
        }
        match self.folder(name) {
            Ok(_) => Err(io::Error::other(format!("there is already a snapshot {name}"))),
            Err(_) => Ok(self.root.join("snapshots").join(name)),
        }
    }

    fn save(&self) -> io::Result<()> {
        fs::write(self.root.join("names"), self.names.join("\n"))
    }
}

/// The path of each plain file under `folder`, relative to it and in order.
pub(crate) fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, kind) = (PathBuf::from(entry.file_name()), entry.file_type()?);
        if kind.is_dir() {
            paths.extend(files(&entry.path())?.into_iter().map(|path| name.join(path)));
        } else if kind.is_file() {
            paths.push(name);
        }
    }
    paths.sort();
    Ok(paths)
}

pub(crate) fn copy(paths: &[PathBuf], from: &Path, to: &Path) -> io::Result<()> {
    for path in paths {
        fs::create_dir_all(to.join(path).parent().unwrap_or(to))?;
        fs::copy(from.join(path), to.join(path))?;
    }
    Ok(())
}
