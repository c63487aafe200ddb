// What go/parser makes of texts. Each line of input is a JSON list of texts, and each line of output a list of their
// structures, with null for a text that does not parse. Offsets count UTF-16 units, as JavaScript's do.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"strings"
)

type span [2]int

type structure struct {
	Starts     []int  `json:"starts"`
	Statements []span `json:"statements"`
	Texts      []span `json:"texts"`
	Tokens     []span `json:"tokens,omitempty"`
}

func main() {
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	detail := os.Args[1]
	for {
		var texts []string
		if requests.Decode(&texts) != nil {
			return
		}
		structures := make([]*structure, len(texts))
		for index, text := range texts {
			structures[index] = structureOf(text, detail)
		}
		answers.Encode(structures)
	}
}

// The detail is "verdict", "structure" or "tokens", each with more than the last.
func structureOf(text, detail string) *structure {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	found := &structure{Starts: []int{}, Statements: []span{}, Texts: []span{}}
	if detail == "verdict" {
		return found
	}
	file, units := files.File(tree.Pos()), unitOffsets(text)
	for _, node := range statementsIn(tree) {
		start, end := units[file.Offset(node.Pos())], units[file.Offset(node.End())]
		found.Starts = append(found.Starts, start)
		if isClosed(node) {
			found.Statements = append(found.Statements, span{start, end})
		}
	}

	var tokens scanner.Scanner
	tokens.Init(file, []byte(text), nil, scanner.ScanComments)
	for position, kind, literal := tokens.Scan(); kind != token.EOF; position, kind, literal = tokens.Scan() {
		start := file.Offset(position)
		if literal == "" {
			literal = kind.String()
		}
		if !strings.HasPrefix(text[start:], literal) {
			continue
		}
		place := span{units[start], units[start+len(literal)]}
		if kind == token.STRING || kind == token.CHAR || kind == token.COMMENT {
			found.Texts = append(found.Texts, place)
		}
		if detail == "tokens" && kind != token.COMMENT {
			found.Tokens = append(found.Tokens, place)
		}
	}
	return found
}

// By offset in bytes.
func unitOffsets(text string) []int {
	units, count := make([]int, len(text)+1), 0
	for offset, point := range text {
		units[offset] = count
		count++
		if point > 0xffff {
			count++
		}
	}
	units[len(text)] = count
	return units
}

// Declarations, the specs of a group and the members of a type count as statements too.
func statementsIn(tree *ast.File) (all []ast.Node) {
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File:
			all = appendNodes(all, node.Decls)
		case *ast.GenDecl:
			if node.Lparen.IsValid() {
				all = appendNodes(all, node.Specs)
			}
		case *ast.StructType:
			all = appendNodes(all, node.Fields.List)
		case *ast.InterfaceType:
			all = appendNodes(all, node.Methods.List)
		case *ast.BlockStmt:
			all = appendNodes(all, node.List)
		case *ast.CaseClause:
			all = appendNodes(all, node.Body)
		case *ast.CommClause:
			all = appendNodes(all, node.Body)
		case *ast.LabeledStmt:
			all = append(all, node.Stmt)
		}
		return true
	})
	return all
}

func appendNodes[Node ast.Node](all []ast.Node, nodes []Node) []ast.Node {
	for _, node := range nodes {
		all = append(all, node)
	}
	return all
}

// Whether later lines can add nothing to it.
func isClosed(node ast.Node) bool {
	switch node.(type) {
	case *ast.CaseClause, *ast.CommClause, *ast.LabeledStmt, *ast.EmptyStmt:
		return false
	}
	return true
}
