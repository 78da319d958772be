// Prints, as a line of JSON for each call in a folder of C#, what Roslyn resolves it to.
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = Path.GetFullPath(args[0]);
var options = new CSharpParseOptions(LanguageVersion.Preview);
var trees = Directory.EnumerateFiles(root, "*.cs", SearchOption.AllDirectories)
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), options, Path.GetRelativePath(root, path).Replace('\\', '/')))
    .ToList();
string[] implied = ["", ".IO", ".Linq", ".Collections.Generic", ".Net.Http", ".Threading", ".Threading.Tasks"];
var usings = CSharpSyntaxTree.ParseText(string.Concat(implied.Select(name => $"global using System{name};")), options);
var runtime = Directory.EnumerateFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "*.dll");
var compilation = CSharpCompilation.Create(
    "Library",
    [.. trees, usings],
    runtime.Select(path => MetadataReference.CreateFromFile(path)),
    new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));

foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    foreach (var call in tree.GetRoot().DescendantNodes())
    {
        if (NameOf(call) is not { } name) continue;
        // A call that does not compile, for lack of a dependency, gives no opinion. Nor does a delegate's.
        var callee = model.GetSymbolInfo(call).Symbol as IMethodSymbol;
        if (callee?.ContainingType?.TypeKind == TypeKind.Delegate) callee = null;
        var places = callee is null ? [] : PlacesOf(callee);
        Console.WriteLine(JsonSerializer.Serialize(new
        {
            file = tree.FilePath,
            line = LineOf(name.GetLocation()),
            start = LineOf(call.GetLocation()),
            name = callee?.MethodKind == MethodKind.Constructor ? callee.ContainingType.Name : name.ValueText,
            targets = places.Select(place => new { file = place.SourceTree.FilePath, line = LineOf(place) }),
            external = callee is not null && places.Length == 0,
        }));
    }
}

static SyntaxToken? NameOf(SyntaxNode call) => call switch
{
    InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax access } => access.Name.Identifier,
    InvocationExpressionSyntax { Expression: MemberBindingExpressionSyntax binding } => binding.Name.Identifier,
    InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax or PrimaryConstructorBaseTypeSyntax => call.GetFirstToken(),
    ConstructorInitializerSyntax initializer => initializer.ThisOrBaseKeyword,
    _ => null,
};

// A constructor that nobody wrote is in every part of its type.
static Location[] PlacesOf(IMethodSymbol callee)
{
    var method = (callee.ReducedFrom ?? callee).OriginalDefinition;
    ISymbol written = method.IsImplicitlyDeclared ? method.ContainingType : method.PartialImplementationPart ?? method;
    var isBuiltIn = method.IsImplicitlyDeclared && method.MethodKind != MethodKind.Constructor;
    return isBuiltIn ? [] : [.. written.Locations.Where(place => place.IsInSource)];
}

static int LineOf(Location place) => place.GetLineSpan().StartLinePosition.Line + 1;
