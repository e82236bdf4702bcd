// Just enough of the engines' names to compile the guide's use of the wrapper. They do nothing.

namespace UnityEngine
{
    public struct Vector3 { public float x, y, z; }

    public class TextAsset
    {
        public string name { get; set; }
        public string text { get; set; }
    }

    public class Transform { public Vector3 localPosition { get; set; } }

    public class MonoBehaviour { public Transform transform { get; } }

    public static class Time { public static float deltaTime { get; } }

    public static class Debug { public static void LogWarning(object message) { } }
}

namespace Godot
{
    public struct Vector2 { public float X, Y; }

    public class Node2D
    {
        public Vector2 Position { get; set; }

        public virtual void _EnterTree() { }
        public virtual void _Process(double delta) { }
        public virtual void _ExitTree() { }
    }

    public static class FileAccess { public static string GetFileAsString(string path) => path; }

    public static class GD { public static void PushWarning(string message) { } }
}
