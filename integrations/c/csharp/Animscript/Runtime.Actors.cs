using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Animscript.Native;

namespace Animscript
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>Adds an actor with no properties and no clips.</summary>
        public Actor AddActor() => Checked(Api.animscript_add_actor(handle, out var actor), actor);

        /// <summary>Stops an actor's playbacks and removes it, with the actors that were made for it.</summary>
        public void RemoveActor(Actor actor) => Api.animscript_remove_actor(handle, actor).Check();

        /// <summary>Whether the actor is still there.</summary>
        public bool HasActor(Actor actor) => Checked(Api.animscript_has_actor(handle, actor, out byte has), has) != 0;

        /// <summary>The speed that the actor was given, which is 1 at first.</summary>
        public double GetActorSpeed(Actor actor) =>
            Checked(Api.animscript_actor_speed(handle, actor, out double speed), speed);

        /// <summary>Sets the pace of an actor's own clock, which its playbacks and all its clips keep to.</summary>
        public void SetActorSpeed(Actor actor, double speed) =>
            Api.animscript_set_actor_speed(handle, actor, speed).Check();

        /// <summary>
        /// For a person to read: what each chain on an actor waits for and where, which arms and base rules
        /// hold and why the others do not, and what owns each channel.
        /// </summary>
        public string Inspect(Actor actor) =>
            Checked(Api.animscript_inspect(handle, actor, out var report), report).Read();

        /// <summary>All actors.</summary>
        public Actor[] GetActors()
        {
            Api.animscript_actors(handle, out var actors, out var count).Check();
            return ToArray(actors, count);
        }

        /// <summary>Says whom a name means in the scripts that run on <paramref name="actor"/>.</summary>
        public void Bind(Actor actor, string name, Actor member)
        {
            using var scratch = Scratch.Rent();
            Api.animscript_bind(handle, actor, scratch.CText(name, nameof(name)), member).Check();
        }

        /// <summary>Like <see cref="Bind"/>, for a group of any size.</summary>
        public void BindGroup(Actor actor, string name, ReadOnlySpan<Actor> members)
        {
            using var scratch = Scratch.Rent();
            byte* cName = scratch.CText(name, nameof(name));
            fixed (Actor* first = members)
            {
                Api.animscript_bind_group(handle, actor, cName, first, (nuint)members.Length).Check();
            }
        }

        /// <summary>The actors that one knows by name, bound or made, with their places in groups.</summary>
        public (string Name, int? Index, Actor Actor)[] GetCast(Actor actor)
        {
            Api.animscript_cast(handle, actor, out var members, out var count).Check();
            var cast = new (string, int?, Actor)[count];
            for (int i = 0; i < cast.Length; i++)
            {
                RawCastMember* member = members[i];
                cast[i] = (member->Name.Read(), member->Index < 0 ? default(int?) : (int)member->Index, member->Actor);
            }
            return cast;
        }

        /// <summary>
        /// For each member of <paramref name="actor"/>'s cast that is declared inside another, that
        /// other. The member's values are meant relative to it, and the game composes them.
        /// </summary>
        public Dictionary<Actor, Actor> GetParents(Actor actor)
        {
            Api.animscript_cast(handle, actor, out var members, out var count).Check();
            var parents = new Dictionary<Actor, Actor>();
            for (nuint i = 0; i < count; i++)
            {
                if (members[i]->Parent.Bits != 0) parents.TryAdd(members[i]->Actor, members[i]->Parent);
            }
            return parents;
        }

        /// <summary>Sends a signal to whatever listens on an actor. One that nobody listens for is lost.</summary>
        public void Signal(Actor actor, string name, ReadOnlySpan<Value> args = default)
        {
            using var scratch = Scratch.Rent();
            byte* cName = scratch.CText(name, nameof(name));
            Api.animscript_signal(handle, actor, cName, scratch.Values(args), (nuint)args.Length).Check();
        }

        /// <summary>Sends a signal with one argument.</summary>
        public void Signal(Actor actor, string name, Value arg) =>
            Signal(actor, name, MemoryMarshal.CreateReadOnlySpan(ref arg, 1));
    }
}
