// Roslyn's parser. Each line in is a text in Base64, and each line out is 1 if it parses.
using System;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

while (Console.ReadLine() is { } line)
{
    var tree = CSharpSyntaxTree.ParseText(Encoding.UTF8.GetString(Convert.FromBase64String(line)));
    Console.WriteLine(tree.GetDiagnostics().Any(one => one.Severity == DiagnosticSeverity.Error) ? 0 : 1);
}
