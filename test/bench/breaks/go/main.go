// Prints the type errors of a module as `go vet` finds them, with go/types. Unlike vet, it goes on
// to the packages that import a broken one. Unused imports and variables are no broken uses.
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

type checker struct {
	module    string
	files     *token.FileSet
	libraries types.Importer
	checked   map[string]*types.Package
}

// The arguments are the module's path, then `path=file` for the export data of each library.
func main() {
	exports := map[string]string{}
	for _, pair := range os.Args[2:] {
		path, file, _ := strings.Cut(pair, "=")
		exports[path] = file
	}
	files := token.NewFileSet()
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	c := checker{os.Args[1], files, importer.ForCompiler(files, "gc", open), map[string]*types.Package{}}
	filepath.WalkDir(".", func(folder string, entry fs.DirEntry, _ error) error {
		if entry.Name() == ".git" {
			return fs.SkipDir
		}
		if entry.IsDir() {
			c.Import(filepath.Join(c.module, folder))
		}
		return nil
	})
}

func (c checker) Import(path string) (*types.Package, error) {
	rest, isOwn := strings.CutPrefix(path+"/", c.module+"/")
	if !isOwn {
		return c.libraries.Import(path)
	}
	if known := c.checked[path]; known != nil {
		return known, nil
	}
	listed, err := build.ImportDir("./"+rest, 0)
	if err != nil {
		return nil, err
	}
	var sources []*ast.File
	for _, name := range listed.GoFiles {
		source, _ := parser.ParseFile(c.files, rest+name, nil, 0)
		sources = append(sources, source)
	}
	config := types.Config{Importer: c, Error: func(err error) {
		if !strings.Contains(err.Error(), "and not used") && !strings.Contains(err.Error(), ": \t") {
			fmt.Println(err)
		}
	}}
	c.checked[path], _ = config.Check(path, c.files, sources, nil)
	return c.checked[path], nil
}
