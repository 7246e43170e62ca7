//! Random trees with perfect recall, and their equilibria straight from the definitions.

use std::collections::BTreeMap;

use itertools::Itertools;

pub type Q = num_rational::Ratio<i64>;

/// For each set, the probability of its first action. Every node has two.
pub type Profile = Vec<Q>;

#[derive(Debug, Clone, Copy)]
enum Role {
    Leaf([i64; 2]),
    /// The probability of the first branch.
    Chance(Q),
    Set(usize),
}

struct Node {
    history: Vec<usize>,
    role: Role,
    children: Vec<usize>,
}

pub struct Tree {
    nodes: Vec<Node>,
    /// Each set's player. Set k is called `@sk`.
    pub movers: Vec<usize>,
}

type Memory = Vec<(usize, usize)>;

fn odds(first: Q, branch: usize) -> Q {
    if branch == 0 { first } else { Q::from(1) - first }
}

impl Tree {
    pub fn random(seed: u64, depth: usize) -> Tree {
        let mut tree = Tree { nodes: Vec::new(), movers: Vec::new() };
        tree.grow(&mut fastrand::Rng::with_seed(seed), Vec::new(), depth, &Default::default(), &mut BTreeMap::new());
        tree
    }

    /// Nodes may share a set only if their mover remembers the same moves of her own.
    fn grow(
        &mut self,
        rng: &mut fastrand::Rng,
        history: Vec<usize>,
        depth: usize,
        memories: &[Memory; 2],
        sets: &mut BTreeMap<(usize, Memory, u8), usize>,
    ) -> usize {
        let player = rng.usize(..2);
        let role = match rng.u8(..10) {
            roll if history.len() == depth || !history.is_empty() && roll < 2 => {
                Role::Leaf([rng.i64(0..4), rng.i64(0..4)])
            }
            2 | 3 => Role::Chance(Q::new(rng.i64(0..4), 4)),
            _ => Role::Set(*sets.entry((player, memories[player].clone(), rng.u8(..4) / 3)).or_insert_with(|| {
                self.movers.push(player);
                self.movers.len() - 1
            })),
        };
        let node = self.nodes.len();
        self.nodes.push(Node { history: history.clone(), role, children: Vec::new() });
        for branch in (0..2).filter(|_| !matches!(role, Role::Leaf(_))) {
            let mut memories = memories.clone();
            if let Role::Set(set) = role {
                memories[player].push((set, branch));
            }
            let child = self.grow(rng, [&history[..], &[branch]].concat(), depth, &memories, sets);
            self.nodes[node].children.push(child);
        }
        node
    }

    pub fn file(&self) -> String {
        let mut labels = vec![String::new(); self.nodes.len()];
        let mut text = String::new();
        for (place, node) in self.nodes.iter().enumerate() {
            for (branch, &child) in node.children.iter().enumerate() {
                labels[child] = match node.role {
                    Role::Chance(first) => format!("{} ({}): ", ["a", "b"][branch], odds(first, branch)),
                    _ => format!("{}: ", ["a", "b"][branch]),
                };
            }
            let content = match node.role {
                Role::Leaf([first, second]) => format!("{first}, {second}"),
                Role::Chance(_) => "chance".into(),
                Role::Set(set) => format!("{} @s{set}", self.movers[set] + 1),
            };
            text += &format!("{}{}{content}\n", "  ".repeat(node.history.len()), labels[place]);
        }
        format!("players = 2\ntree = '''\n{text}'''\n")
    }

    /// Shortest history first.
    pub fn members(&self, set: usize) -> Vec<usize> {
        let members = self.nodes.iter().positions(|node| matches!(node.role, Role::Set(own) if own == set));
        members.sorted_by_key(|&node| self.nodes[node].history.len()).collect()
    }

    fn is_below(&self, node: usize, root: usize) -> bool {
        self.nodes[node].history.starts_with(&self.nodes[root].history)
    }

    fn subgames(&self) -> Vec<usize> {
        let is_whole = |root, set| self.members(set).iter().map(|&node| self.is_below(node, root)).all_equal();
        (0..self.nodes.len()).filter(|&root| (0..self.movers.len()).all(|set| is_whole(root, set))).collect()
    }

    fn branches(&self, node: usize, profile: &Profile) -> Vec<(usize, Q)> {
        let first = match self.nodes[node].role {
            Role::Set(set) => profile[set],
            Role::Chance(first) => first,
            Role::Leaf(_) => Q::from(0),
        };
        self.nodes[node].children.iter().enumerate().map(|(branch, &child)| (child, odds(first, branch))).collect()
    }

    pub fn payoff(&self, node: usize, profile: &Profile, player: usize) -> Q {
        match self.nodes[node].role {
            Role::Leaf(payoffs) => payoffs[player].into(),
            _ => self
                .branches(node, profile)
                .iter()
                .map(|&(child, odds)| odds * self.payoff(child, profile, player))
                .sum(),
        }
    }

    fn reach(&self, from: usize, to: usize, profile: &Profile) -> Q {
        let onward = self.branches(from, profile).into_iter().filter(|&(child, _)| self.is_below(to, child));
        if from == to { Q::from(1) } else { onward.map(|(child, odds)| odds * self.reach(child, to, profile)).sum() }
    }

    /// The leaves that play may end in.
    pub fn endings(&self, profile: &Profile) -> Vec<usize> {
        let leaves = (0..self.nodes.len()).filter(|&node| self.nodes[node].children.is_empty());
        leaves.filter(|&leaf| self.reach(0, leaf, profile) > Q::from(0)).collect()
    }

    /// Every profile whose probabilities are among these.
    pub fn profiles(&self, grid: &[Q]) -> Vec<Profile> {
        std::iter::repeat_n(grid.to_vec(), self.movers.len()).multi_cartesian_product().collect()
    }

    /// Whether no pure strategy pays the player more, from these nodes with these weights.
    fn is_best(&self, profile: &Profile, player: usize, starts: &[(usize, Q)]) -> bool {
        let value = |profile: &Profile| {
            starts.iter().map(|&(node, weight)| weight * self.payoff(node, profile, player)).sum::<Q>()
        };
        let options =
            |set: usize| if self.movers[set] == player { vec![Q::from(0), Q::from(1)] } else { vec![profile[set]] };
        (0..self.movers.len()).map(options).multi_cartesian_product().all(|other| value(&other) <= value(profile))
    }

    pub fn is_nash(&self, profile: &Profile, root: usize) -> bool {
        (0..2).all(|player| self.is_best(profile, player, &[(root, Q::from(1))]))
    }

    pub fn is_subgame_perfect(&self, profile: &Profile) -> bool {
        self.subgames().into_iter().rev().all(|root| self.is_nash(profile, root))
    }

    /// The beliefs that Bayes' rule gives at a set, from the root of any subgame whose play reaches it.
    pub fn bayes(&self, profile: &Profile, set: usize) -> Option<Vec<Q>> {
        self.subgames().into_iter().find_map(|root| {
            let reaches: Vec<_> = self.members(set).iter().map(|&node| self.reach(root, node, profile)).collect();
            let total: Q = reaches.iter().sum();
            (total > Q::from(0)).then(|| reaches.iter().map(|reach| reach / total).collect())
        })
    }

    /// The beliefs must follow Bayes' rule already.
    pub fn is_sequentially_rational(&self, profile: &Profile, beliefs: &[Vec<Q>]) -> bool {
        (0..self.movers.len()).all(|set| {
            let starts: Vec<_> = self.members(set).into_iter().zip(beliefs[set].iter().copied()).collect();
            self.is_best(profile, self.movers[set], &starts)
        })
    }
}
