// Prints what go/types says of each call in the module at the given folder, as JSON lines.
//
// Conversions, composite literals and calls of function values get no opinion. They are listed
// only so that the scorer does not blame their edges on another call in the same line.
package main

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

type position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type site struct {
	position
	Start    int        `json:"start"`
	Name     string     `json:"name"`
	Targets  []position `json:"targets"`
	External bool       `json:"external"`
}

type listedPackage struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string
	DepOnly         bool
}

type importerFunc func(path string) (*types.Package, error)

func (find importerFunc) Import(path string) (*types.Package, error) { return find(path) }

type oracle struct {
	root    string
	files   *token.FileSet
	checked map[string]*types.Package
}

func main() {
	root := must(filepath.EvalSymlinks(must(filepath.Abs(os.Args[1]))))
	o := oracle{root, token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}}
	output := json.NewEncoder(os.Stdout)
	for _, listed := range listPackages(root) {
		if listed.ImportPath == "unsafe" {
			continue
		}
		sources, info := o.check(listed)
		if listed.DepOnly {
			continue
		}
		for _, source := range sources {
			for node := range ast.Preorder(source) {
				if found := o.siteAt(node, info); found != nil {
					must(0, output.Encode(found))
				}
			}
		}
	}
}

// listPackages gives each package after those it imports, for one platform on every machine.
func listPackages(root string) (packages []listedPackage) {
	command := exec.Command("go", "list", "-mod=readonly", "-deps", "-json", "./...")
	command.Dir, command.Stderr = root, os.Stderr
	command.Env = append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0", "GOWORK=off")
	for decoder := json.NewDecoder(bytes.NewReader(must(command.Output()))); decoder.More(); {
		var listed listedPackage
		must(0, decoder.Decode(&listed))
		packages = append(packages, listed)
	}
	return packages
}

func (o oracle) check(listed listedPackage) (sources []*ast.File, info *types.Info) {
	for _, name := range listed.GoFiles {
		path := filepath.Join(listed.Dir, name)
		sources = append(sources, must(parser.ParseFile(o.files, path, nil, parser.SkipObjectResolution)))
	}
	config := types.Config{
		IgnoreFuncBodies: listed.DepOnly,
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if vendored, ok := listed.ImportMap[path]; ok {
				path = vendored
			}
			return o.checked[path], nil
		}),
	}
	info = &types.Info{Uses: map[*ast.Ident]types.Object{}}
	o.checked[listed.ImportPath] = must(config.Check(listed.ImportPath, o.files, sources, info))
	return sources, info
}

func (o oracle) siteAt(node ast.Node, info *types.Info) *site {
	var name *ast.Ident
	switch node := node.(type) {
	case *ast.CallExpr:
		name = nameIn(node.Fun)
	case *ast.CompositeLit:
		name = nameIn(node.Type)
	}
	if name == nil {
		return nil
	}
	found := site{o.at(name.Pos()), o.at(node.Pos()).Line, name.Name, []position{}, false}
	switch callee := info.Uses[name].(type) {
	case *types.Builtin:
		found.External = true
	case *types.Func:
		if defined := o.at(callee.Origin().Pos()); filepath.IsLocal(defined.File) {
			found.Targets = append(found.Targets, defined)
		} else {
			found.External = true
		}
	}
	return &found
}

func nameIn(callee ast.Expr) *ast.Ident {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	case *ast.IndexExpr:
		return nameIn(callee.X)
	case *ast.IndexListExpr:
		return nameIn(callee.X)
	}
	return nil
}

// at ignores //line comments. What the language itself declares has no file.
func (o oracle) at(pos token.Pos) position {
	place := o.files.PositionFor(pos, false)
	relative, _ := filepath.Rel(o.root, place.Filename)
	return position{filepath.ToSlash(relative), place.Line}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
