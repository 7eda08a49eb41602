// Barelua is the least that a gopher-lua program can be, to compare start-up with.
package main

import (
	"log"

	lua "github.com/yuin/gopher-lua"
)

func main() {
	if err := lua.NewState().DoString("print(1)"); err != nil {
		log.Fatal(err)
	}
}
