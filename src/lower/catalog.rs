//! Everything lowered from one version of a tree. It only grows, and each file is lowered on first
//! use.
//!
//! A view, which has overrides or chosen variants, is a catalog of its own. So every unit's links,
//! and all that is worked out from them, are right for the catalog that holds it. Its units share
//! their code with those under it.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use elsa::FrozenVec;
use rustc_hash::FxHashMap;

use super::strings::Strings;
use super::{Link, Name, Template};
use crate::context::{self, KeptStrings, budget};
use crate::error::{Error, Result};
use crate::header;
#[cfg(feature = "tools")]
use crate::header::Header;
use crate::host::{Host, Origin, Text};
use crate::options::Options;
use crate::resolve::flow;
use crate::resolve::pattern::Pattern;
use crate::source::Source;
use crate::syntax::{Ending, Syntax};
use crate::tree::{File, Tree};

/// The files of a tree that have been used so far, and the names in them.
pub struct Catalog {
    pub host: &'static dyn Host,
    pub tree: Tree,
    pub options: Rc<Options>,
    /// The catalog that this is a view of.
    under: Option<Rc<Catalog>>,
    strings: Strings,
    units: FrozenVec<Box<Unit>>,
    /// Each file's unit for each [`Ending`].
    by_file: RefCell<FxHashMap<File, [Option<UnitId>; 2]>>,
    #[cfg(feature = "tools")]
    origins: Rc<RefCell<Vec<Printer>>>,
}

/// The number of a [`Unit`] in its catalog.
pub type UnitId = usize;

/// Some of one catalog's units. They are numbered from 0, so it needs no hashing.
#[derive(Default)]
pub struct UnitSet(Vec<bool>);

impl UnitSet {
    /// One that holds these.
    pub fn of(units: &[&Unit]) -> Self {
        let mut set = Self::default();
        for unit in units {
            set.insert(unit.id);
        }
        set
    }

    /// Whether it holds the unit.
    pub fn contains(&self, id: UnitId) -> bool {
        self.0.get(id) == Some(&true)
    }

    /// Adds the unit, and says whether it is new.
    pub fn insert(&mut self, id: UnitId) -> bool {
        self.0.resize(self.0.len().max(id + 1), false);
        !std::mem::replace(&mut self.0[id], true)
    }
}

/// A file, with its end read in one way.
pub struct Unit {
    pub id: UnitId,
    pub file: File,
    pub ending: Ending,
    source: Rc<OnceCell<Rc<Source>>>,
    template: OnceCell<Result<Template>>,
    followed_names: OnceCell<Vec<Pattern>>,
}

/// What an [`Origin`] stands for.
#[cfg(feature = "tools")]
#[derive(Clone)]
pub struct Printer {
    pub source: Rc<Source>,
    pub span: Range<usize>,
    /// Whether it is the template's own text, and not an expression.
    pub is_text: bool,
}

impl Catalog {
    /// A catalog that holds nothing yet.
    pub fn new(host: &'static dyn Host, tree: Tree, options: Rc<Options>) -> Self {
        Self {
            host,
            tree,
            options,
            under: None,
            strings: Strings::default(),
            units: FrozenVec::new(),
            by_file: RefCell::default(),
            #[cfg(feature = "tools")]
            origins: Rc::default(),
        }
    }

    /// A view of `under`. `tree` is that one's, with overrides or with variants chosen.
    pub fn view(under: &Rc<Self>, tree: Tree) -> Self {
        Self {
            under: Some(under.clone()),
            strings: under.strings.lend(),
            #[cfg(feature = "tools")]
            origins: under.origins.clone(),
            ..Self::new(under.host, tree, under.options.clone())
        }
    }

    /// For a view, another of the same files that holds nothing yet, and leaves nothing in this
    /// one.
    pub fn scratch(&self) -> Option<Rc<Self>> {
        let mut under = self.under.as_ref()?;
        while let Some(lower) = &under.under {
            under = lower;
        }
        Some(Rc::new(Self::view(under, self.tree.clone())))
    }

    /// The strings that the host holds for this tree's templates.
    #[inline(always)]
    pub fn kept(&self) -> &Rc<KeptStrings> {
        &self.strings.kept
    }

    /// The catalog under this one, if that has the file too.
    fn lender_of(&self, file: &File) -> Option<&Self> {
        let under = self.under.as_deref()?;
        (!file.is_override() || under.under.is_some()).then_some(under)
    }

    /// The unit of a file.
    pub fn unit_for(&self, file: &File, ending: Ending) -> &Unit {
        let ending = if self.options.dialect.is_jinja2() {
            Ending::Inline
        } else {
            ending
        };
        let mut by_file = self.by_file.borrow_mut();
        let ids = by_file.entry(file.clone()).or_default();
        if let Some(id) = ids[ending as usize] {
            return self.unit(id);
        }
        let source = match (self.lender_of(file), ids[0].or(ids[1])) {
            (Some(under), _) => under.unit_for(file, ending).source.clone(),
            (None, Some(twin)) => self.unit(twin).source.clone(),
            (None, None) => Rc::default(),
        };
        let id = *ids[ending as usize].insert(self.units.len());
        self.units.push_get(Box::new(Unit {
            id,
            file: file.clone(),
            ending,
            source,
            template: OnceCell::new(),
            followed_names: OnceCell::new(),
        }))
    }

    /// A stand-in for a unit whose header is wrong, lowered as if that were empty.
    #[cfg(feature = "tools")]
    pub fn without_header(&self, unit: &Unit) -> &Unit {
        let stand_in = self.units.push_get(Box::new(Unit {
            id: self.units.len(),
            file: unit.file.clone(),
            ending: unit.ending,
            source: unit.source.clone(),
            template: OnceCell::new(),
            followed_names: OnceCell::new(),
        }));
        let skip_header = |_: &Self, _: &Unit, source: &Source| {
            Ok(Header {
                body_start: header::body_start(source).unwrap_or(0),
                ..Header::default()
            })
        };
        stand_in
            .template
            .get_or_init(|| super::lower(self, stand_in, skip_header));
        stand_in
    }

    /// The unit of this number.
    #[inline(always)]
    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id]
    }

    /// The name of this spelling.
    pub fn name(&self, text: &str) -> Rc<Name> {
        self.strings.name(text, self.host, &self.options)
    }

    /// A string literal. Like names, the same few occur all over a tree, and are kept once.
    pub(super) fn constant(&self, text: &str) -> Text {
        Text {
            string: self.name(text).id,
            start: 0,
            end: crate::host::units(text),
        }
    }

    /// Hands template text to the host.
    pub(super) fn keep(&self, text: &str) -> Text {
        self.strings.keep(text, self.host)
    }

    /// Numbers a part of a file that prints, for `trace`.
    #[cfg(feature = "tools")]
    pub(super) fn origin(&self, unit: &Unit, span: Range<usize>, is_text: bool) -> Origin {
        let mut origins = self.origins.borrow_mut();
        origins.push(Printer {
            source: unit.source().clone(),
            span,
            is_text,
        });
        Origin(origins.len() as u32 - 1)
    }

    /// The wasm that only renders has no `trace`.
    #[cfg(not(feature = "tools"))]
    pub(super) fn origin(&self, _: &Unit, _: Range<usize>, _: bool) -> Origin {
        Origin::NONE
    }

    /// The part of a file that has this number.
    #[cfg(feature = "tools")]
    pub fn printer(&self, origin: Origin) -> Option<Printer> {
        self.origins.borrow().get(origin.0 as usize).cloned()
    }

    /// These units and all that they lead to by literal names, each once. `follow` chooses among
    /// the links.
    pub fn reachable<'a>(
        &'a self,
        mut found: Vec<&'a Unit>,
        follow: &dyn Fn(&Link) -> bool,
    ) -> Vec<&'a Unit> {
        let mut seen = UnitSet::of(&found);
        let mut next = 0;
        while let Some(&unit) = found.get(next) {
            let links = unit
                .template(self)
                .map_or(&[][..], |template| &template.links);
            let units = links
                .iter()
                .filter(|link| follow(link))
                .filter_map(|link| link.unit);
            found.extend(units.filter(|&id| seen.insert(id)).map(|id| self.unit(id)));
            next += 1;
        }
        found
    }

    /// The same by every link, and with the files whose headers lie under those of any of them.
    pub fn reachable_or_under<'a>(&'a self, units: Vec<&'a Unit>) -> Vec<&'a Unit> {
        let mut found = self.reachable(units, &|_| true);
        let mut next = 0;
        while let Some(&unit) = found.get(next) {
            if let Some(original) = self.tree.original_of(&unit.file)
                && found.iter().all(|other| other.file != *original)
            {
                found.push(self.unit_for(original, unit.ending));
                found = self.reachable(found, &|link| link.is_parent);
            }
            next += 1;
        }
        found
    }
}

impl Unit {
    /// The file's text, which is copied from the host on first use.
    pub fn source(&self) -> &Rc<Source> {
        self.source.get_or_init(|| self.read_source())
    }

    /// The same for lowering and hashing. A render needs the text again only if it fails, so only
    /// the tools keep it.
    pub fn source_for_now(&self) -> Rc<Source> {
        if cfg!(feature = "tools") {
            self.source().clone()
        } else {
            self.read_source()
        }
    }

    fn read_source(&self) -> Rc<Source> {
        let File { path, root, .. } = &self.file;
        let text = context::with(|context| context.table.host.source(*root, path));
        Rc::new(Source::new(path.clone(), *root, text))
    }

    /// The file, lowered.
    ///
    /// # Errors
    /// If its header or its syntax is wrong.
    #[inline(always)]
    pub fn template(&self, catalog: &Catalog) -> Result<&Template> {
        let lowered = match self.template.get() {
            Some(lowered) => lowered,
            None => self.lower(catalog),
        };
        match lowered {
            Ok(template) => Ok(template),
            Err(error) => Err(error.clone()),
        }
    }

    /// The forms that its names of other files can take, as far as its variables show.
    ///
    /// The file is parsed again, so that lowering, which every first render waits for, need not do
    /// this.
    pub fn followed_names(&self, catalog: &Catalog) -> &[Pattern] {
        let patterns = || -> Result<_> {
            let start = match self.template(catalog) {
                Ok(template) => template.header.body_start,
                Err(_) => header::body_start(self.source())?,
            };
            let syntax = Syntax::scan(self.source(), start, self.ending, catalog.options.dialect)?;
            Ok(flow::patterns(&syntax.parse()?))
        };
        self.followed_names
            .get_or_init(|| patterns().unwrap_or_default())
    }

    /// Checks a file that another one names.
    ///
    /// # Errors
    /// If it is a partial, and declares inputs.
    pub fn validate_as_partial(&self) -> Result<()> {
        let template = self
            .template
            .get()
            .and_then(|lowered| lowered.as_ref().ok());
        match template.and_then(|template| template.header.inputs_key.clone()) {
            Some(key) if self.file.is_partial() => {
                let error = Error::new("a partial cannot declare `inputs`")
                    .help("declare them in the prompt");
                Err(error.at(self.source(), key))
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn lower(&self, catalog: &Catalog) -> &Result<Template> {
        self.template.get_or_init(|| {
            if let Some(under) = catalog.lender_of(&self.file)
                && let Some(template) = (under.unit_for(&self.file, self.ending).template(under)?)
                    .relinked(catalog, self)
            {
                return Ok(template);
            }
            budget::unmetered(|| super::lower(catalog, self, Catalog::header))
        })
    }
}
