using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using Microsoft.CodeAnalysis;

namespace UnityRepl.Compiler
{
    /// <summary>One of the host's assemblies, and the names by which code can reach into it.</summary>
    internal sealed class Library
    {
        /// <summary>What an extension operator is listed under, since code uses it without a name.</summary>
        public const string AnyName = "";

        private readonly (DateTime, long) _stamp;

        private Library(string path, (DateTime, long) stamp, ModuleMetadata module)
        {
            Path = path;
            _stamp = stamp;
            MetadataReader reader = Metadata = module.GetMetadataReader();
            Name = reader.GetString(reader.GetAssemblyDefinition().Name);
            Reference = AssemblyMetadata.Create(module).GetReference(filePath: path);
            Needs = NeedsOf(reader);
            Offers = OffersOf(reader).ToArray();
        }

        public string Path { get; }
        public string Name { get; }
        public MetadataReader Metadata { get; }
        public PortableExecutableReference Reference { get; }

        /// <summary>The assemblies that it references.</summary>
        public string[] Needs { get; }

        /// <summary>Its public top-level types and extension methods.</summary>
        public (string Name, string Namespace)[] Offers { get; }

        public HashSet<string> Extensions { get; } = new();

        public bool HasChanged => StampOf(Path) != _stamp;

        /// <summary>Copies the metadata and closes the file, which Unity must stay free to replace.</summary>
        public static Library? Read(string path)
        {
            try
            {
                (DateTime, long) stamp = StampOf(path);
                using var file =
                    new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);
                var module = ModuleMetadata.CreateFromStream(file, PEStreamOptions.PrefetchMetadata);
                return module.GetMetadataReader().IsAssembly ? new Library(path, stamp, module) : null;
            }
            catch (Exception error) when (error is IOException or BadImageFormatException or UnauthorizedAccessException
                or InvalidOperationException or ArgumentException)
            {
                return null;
            }
        }

        public static string[] NeedsOf(byte[] image)
        {
            using var file = new PEReader(new MemoryStream(image));
            return NeedsOf(file.GetMetadataReader());
        }

        private static string[] NeedsOf(MetadataReader reader) =>
            reader.AssemblyReferences.Select(needed => reader.GetString(reader.GetAssemblyReference(needed).Name)).ToArray();

        private static (DateTime, long) StampOf(string path) =>
            new FileInfo(path) is { Exists: true } file ? (file.LastWriteTimeUtc, file.Length) : default;

        private List<(string, string)> OffersOf(MetadataReader reader)
        {
            const TypeAttributes Static = TypeAttributes.Abstract | TypeAttributes.Sealed;
            var offers = new List<(string, string)>();
            var spaces = new Dictionary<StringHandle, string>();
            foreach (TypeDefinitionHandle handle in reader.TypeDefinitions)
            {
                TypeDefinition type = reader.GetTypeDefinition(handle);
                if ((type.Attributes & TypeAttributes.VisibilityMask) != TypeAttributes.Public)
                {
                    continue;
                }
                if (!spaces.TryGetValue(type.Namespace, out string? space))
                {
                    spaces[type.Namespace] = space = reader.GetString(type.Namespace);
                }
                offers.Add((reader.GetString(type.Name).Split('`')[0], space));
                if ((type.Attributes & Static) == Static && IsMarkedAsExtension(reader, type))
                {
                    string[] names = type.GetMethods()
                        .Select(method => NameInSource(reader.GetString(reader.GetMethodDefinition(method).Name)))
                        .Distinct().ToArray();
                    offers.AddRange(names.Select(name => (name, space)));
                    Extensions.UnionWith(names);
                }
            }
            return offers;
        }

        /// <summary>From C# 14, properties and operators can be extensions too.</summary>
        private static string NameInSource(string method) =>
            method.StartsWith("op_", StringComparison.Ordinal) ? AnyName
            : method.StartsWith("get_", StringComparison.Ordinal) || method.StartsWith("set_", StringComparison.Ordinal)
                ? method[4..]
            : method;

        private static bool IsMarkedAsExtension(MetadataReader reader, TypeDefinition type) =>
            type.GetCustomAttributes().Any(mark =>
            {
                EntityHandle constructor = reader.GetCustomAttribute(mark).Constructor;
                EntityHandle owner = constructor.Kind == HandleKind.MethodDefinition
                    ? reader.GetMethodDefinition((MethodDefinitionHandle)constructor).GetDeclaringType()
                    : reader.GetMemberReference((MemberReferenceHandle)constructor).Parent;
                StringHandle name = owner.Kind switch
                {
                    HandleKind.TypeDefinition => reader.GetTypeDefinition((TypeDefinitionHandle)owner).Name,
                    HandleKind.TypeReference => reader.GetTypeReference((TypeReferenceHandle)owner).Name,
                    _ => default,
                };
                return reader.StringComparer.Equals(name, "ExtensionAttribute");
            });
    }
}
