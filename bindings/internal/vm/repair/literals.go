package repair

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"cairn/bindings/internal/vm/number"
	"cairn/bindings/internal/vm/syntax"
)

// rewriteNumerals respells numerals, which the compiler reads by Go's rules:
// 0010 as octal, and 1e999 as no number at all. It also leaves -0 to be negated
// at run time, because the compiler takes 0 and -0 for one constant.
func rewriteNumerals(u *unit) syntax.Rewriter {
	return syntax.Rewriter{Expr: func(expr ast.Expr) ast.Expr {
		switch e := expr.(type) {
		case *ast.NumberExpr:
			x, _ := number.Parse(e.Value)
			e.Value = strconv.FormatFloat(x, 'g', -1, 64)
		case *ast.UnaryMinusOpExpr:
			if n, ok := e.Expr.(*ast.NumberExpr); ok && n.Value == "0" {
				e.Expr = u.constant(n.Line(), lua.LNumber(0))
			}
		}
		return expr
	}}
}

// mergeZeros keeps a folded -0, as from 0 * -1, from standing in for every 0.
func mergeZeros(l *listing) {
	for i, constant := range l.proto.Constants {
		if constant == lua.LNumber(0) {
			l.proto.Constants[i] = lua.LNumber(0)
		}
	}
}

// injectLiterals takes the literals of long constructors past the compiler,
// which compares each constant with all those before it.
func injectLiterals(u *unit) syntax.Rewriter {
	const long = 100
	inject := syntax.Rewriter{Expr: func(expr ast.Expr) ast.Expr {
		switch e := expr.(type) {
		case *ast.NumberExpr:
			x, _ := number.Parse(e.Value)
			return u.constant(e.Line(), lua.LNumber(x))
		case *ast.StringExpr:
			return u.constant(e.Line(), lua.LString(e.Value))
		}
		return expr
	}}
	return syntax.Rewriter{Expr: func(expr ast.Expr) ast.Expr {
		if table, ok := expr.(*ast.TableExpr); ok && len(table.Fields) > long {
			inject.Rewrite(table)
		}
		return expr
	}}
}
