//! Clips as the active animations of an `AnimationPlayer`.

use bevy::animation::graph::AnimationNodeType;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::sources::{ModelClips, ScriptClips};
use crate::problems::Problems;
use crate::stage::{ActorId, ScriptRuntime};

type NamedClips = Vec<(String, Handle<AnimationClip>)>;
type HasClips = Or<(With<ScriptClips>, With<ModelClips>)>;

/// An actor's way to its player.
#[derive(Component)]
pub(super) struct Wiring {
    player: Entity,
    graph: AssetId<AnimationGraph>,
    /// Whether we made the graph, and so may replace it.
    is_own_graph: bool,
    nodes: Vec<Node>,
}

struct Node {
    name: String,
    index: AnimationNodeIndex,
    clip: AssetId<AnimationClip>,
    /// Whether we have it playing.
    is_active: bool,
}

#[derive(SystemParam)]
pub(super) struct Rigs<'w, 's> {
    players: Query<'w, 's, (&'static mut AnimationPlayer, Option<&'static AnimationGraphHandle>)>,
    children: Query<'w, 's, &'static Children>,
    with_clips: Query<'w, 's, (), HasClips>,
    graphs: ResMut<'w, Assets<AnimationGraph>>,
    server: Res<'w, AssetServer>,
    commands: Commands<'w, 's>,
}

/// Finds each actor's player, and its clips in that one's graph.
pub(super) fn wire(
    actors: Query<
        (Entity, Option<&Wiring>, AnyOf<(Ref<ScriptClips>, Ref<ModelClips>)>),
        With<ActorId>,
    >,
    If(mut rigs): If<Rigs>,
    If(mut edits): If<MessageReader<AssetEvent<AnimationGraph>>>,
) {
    let edits: Vec<_> = edits.read().collect();
    for (entity, wiring, (named, model)) in &actors {
        let has_new_clips = named.as_ref().is_some_and(Ref::is_changed)
            || model.as_ref().is_some_and(Ref::is_changed);
        let is_sound = |wiring: &Wiring| {
            rigs.graph_of(wiring.player) == Some(wiring.graph)
                && !edits.iter().any(|edit| edit.is_modified(wiring.graph))
        };
        if !has_new_clips && wiring.is_some_and(is_sound) {
            continue;
        }
        // A scene brings its player whenever it has loaded.
        let Some(player) = rigs.find_player(entity) else { continue };
        let imported = model.iter().flat_map(|model| &model.0);
        let imported = imported.map(|(name, path)| (name.clone(), rigs.server.load(path)));
        let clips =
            named.iter().flat_map(|named| named.0.iter().cloned()).chain(imported).collect();
        if let Some(wiring) = rigs.wire(player, clips, wiring) {
            rigs.commands.entity(entity).try_insert(wiring);
        }
    }
}

impl Rigs<'_, '_> {
    fn graph_of(&self, player: Entity) -> Option<AssetId<AnimationGraph>> {
        Some(self.players.get(player).ok()?.1?.id())
    }

    /// The nearest at or below the actor, but not below another that has clips.
    fn find_player(&self, actor: Entity) -> Option<Entity> {
        let mut queue = std::collections::VecDeque::from([actor]);
        while let Some(entity) = queue.pop_front() {
            if self.players.contains(entity) {
                return Some(entity);
            }
            let children = self.children.relationship_sources(entity);
            queue.extend(children.filter(|&child| !self.with_clips.contains(child)));
        }
        None
    }

    /// `None` while the player's graph is loading.
    fn wire(&mut self, player: Entity, clips: NamedClips, old: Option<&Wiring>) -> Option<Wiring> {
        let is_own = |&graph: &_| old.is_some_and(|old| old.is_own_graph && old.graph == graph);
        let given = self.graph_of(player).filter(|graph| !is_own(graph));
        let id = given.unwrap_or_else(|| {
            let (graph, _) = AnimationGraph::from_clips(clips.iter().map(|it| it.1.clone()));
            let graph = AnimationGraphHandle(self.graphs.add(graph));
            self.commands.entity(player).try_insert(graph.clone());
            graph.id()
        });
        let graph = self.graphs.get(id)?;
        if let Some(old) = old
            && let Ok((mut player, _)) = self.players.get_mut(old.player)
        {
            old.nodes.iter().filter(|it| it.is_active).for_each(|it| _ = player.stop(it.index));
        }
        let nodes = clips.into_iter().filter_map(|(name, clip)| {
            let index = graph.nodes().find(|&index| {
                matches!(&graph[index].node_type, AnimationNodeType::Clip(it) if *it == clip)
            })?;
            Some(Node { name, index, clip: clip.id(), is_active: false })
        });
        Some(Wiring { player, graph: id, is_own_graph: given.is_none(), nodes: nodes.collect() })
    }
}

/// The animations are paused, since the script keeps their time.
pub(super) fn pose(
    mut actors: Query<(Entity, Option<&ActorId>, &mut Wiring)>,
    mut players: Query<&mut AnimationPlayer>,
    runtime: Res<ScriptRuntime>,
    If(assets): If<Res<Assets<AnimationClip>>>,
    mut problems: ResMut<Problems>,
    mut poses: Local<Vec<(AnimationNodeIndex, f32, f32)>>,
) {
    for (entity, id, mut wiring) in &mut actors {
        let Ok(mut player) = players.get_mut(wiring.player) else { continue };
        poses.clear();
        for clip in id.and_then(|id| runtime.clips(id.actor).ok()).into_iter().flatten() {
            let Some(node) = wiring.nodes.iter().find(|node| node.name == clip.name) else {
                let name = clip.name;
                problems.warn(entity, format_args!("the player's graph has no clip `{name}`"));
                continue;
            };
            // A script may give a clip another length than its own.
            let stretch = match (assets.get(node.clip), clip.length.as_secs()) {
                (Some(asset), length) if length > 0.0 => f64::from(asset.duration()) / length,
                _ => 1.0,
            };
            // A node has one time, so a clip that fades into itself shows its newer self.
            match poses.iter_mut().find(|pose| pose.0 == node.index) {
                Some((_, _, weight)) => *weight += clip.weight,
                None => {
                    poses.push((node.index, (clip.time.as_secs() * stretch) as f32, clip.weight))
                }
            }
        }
        for node in &mut wiring.nodes {
            let is_active = poses.iter().any(|pose| pose.0 == node.index);
            if std::mem::replace(&mut node.is_active, is_active) && !is_active {
                player.stop(node.index);
            }
        }
        for &(node, time, weight) in poses.iter() {
            let shown =
                player.animation(node).map(|it| (it.is_paused(), it.seek_time(), it.weight()));
            if shown != Some((true, time, weight)) {
                player.play(node).pause().set_seek_time(time).set_weight(weight);
            }
        }
    }
}
