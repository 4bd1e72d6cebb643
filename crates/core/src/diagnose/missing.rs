//! Every requirement that a command line leaves unmet, so that one retry can meet them all.

use super::Problem;
use super::find::Finder;
use crate::tree::Place;

impl<'a> Finder<'_, 'a> {
    /// A parser reports one command's missing arguments at a time; the model adds the others'.
    pub(super) fn told_missing(&self, names: &[Vec<String>]) -> Option<Problem<'a>> {
        let mut needs = Vec::new();
        for alternatives in names {
            let mut need = Vec::new();
            for name in alternatives {
                let absent = self.path.places().find(|&(place, arg)| arg.is_called(name) && !self.line.has(place));
                need.extend(absent.map(|(place, _)| place));
            }
            if !need.is_empty() {
                needs.push(need);
            }
        }
        let told = needs.first()?.first()?.depth;
        self.add_missing(&mut needs, Some(told));
        Some(Problem::Missing(needs))
    }

    /// Adds what the model finds missing, in every command but the one at depth `except`.
    #[inline(never)]
    pub(super) fn add_missing(&self, needs: &mut Vec<Vec<Place>>, except: Option<usize>) {
        for (depth, command) in self.path.commands.iter().enumerate().filter(|&(depth, _)| Some(depth) != except) {
            if depth == self.path.depth() || command.binds_subcommands() {
                for (index, _) in command.args.iter().enumerate().filter(|(_, arg)| arg.required) {
                    self.add_unmet(needs, &[Place { depth, index }]);
                }
                for group in command.groups.iter().filter(|group| command.is_choice(group)) {
                    let mut members = Vec::new();
                    for (index, _) in command.args.iter().enumerate().filter(|(_, arg)| group.holds(arg)) {
                        members.push(Place { depth, index });
                    }
                    self.add_unmet(needs, &members);
                }
            }
            for &given in self.line.given.iter().filter(|given| given.depth == depth) {
                for needed in self.path.arg(given).needs.iter().filter_map(|name| self.path.find(name)) {
                    self.add_unmet(needs, &[needed]);
                }
            }
        }
    }

    #[inline(never)]
    fn add_unmet(&self, needs: &mut Vec<Vec<Place>>, any_of: &[Place]) {
        let is_met = |&place: &Place| {
            let settles = |&given: &Place| given == place || self.path.excludes(given, place);
            self.path.arg(place).is_in_env() || self.line.given.iter().any(settles)
        };
        if !any_of.is_empty() && !any_of.iter().any(is_met) && !needs.iter().any(|need| need == any_of) {
            needs.push(any_of.to_vec());
        }
    }
}
