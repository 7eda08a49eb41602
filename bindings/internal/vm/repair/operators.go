package repair

import (
	"github.com/yuin/gopher-lua/ast"

	"cairn/bindings/internal/vm/frame"
	"cairn/bindings/internal/vm/operator"
	"cairn/bindings/internal/vm/syntax"
)

// callConcat replaces each chain of .. with one call. The library's own writes
// numbers as Go does, and lets a string grow until the process dies.
func callConcat(u *unit) syntax.Rewriter {
	concat := frame.HiddenFunction(operator.Concat)
	chains := map[ast.Expr]*ast.FuncCallExpr{}
	return syntax.Rewriter{Expr: func(expr ast.Expr) ast.Expr {
		e, ok := expr.(*ast.StringConcatOpExpr)
		if !ok {
			return expr
		}
		call := chains[e.Rhs]
		if call == nil {
			call = u.call(e.Line(), concat, e.Rhs)
			chains[call] = call
		}
		call.Args = append([]ast.Expr{e.Lhs}, call.Args...)
		return call
	}}
}

// callModulo replaces % with a call. The library's own rounds otherwise than
// a - floor(a/b)*b, and takes time for each bit of the quotient.
func callModulo(u *unit) syntax.Rewriter {
	modulo := frame.HiddenFunction(operator.Modulo)
	return syntax.Rewriter{Expr: func(expr ast.Expr) ast.Expr {
		if e, ok := expr.(*ast.ArithmeticOpExpr); ok && e.Operator == "%" {
			return u.call(e.Line(), modulo, e.Lhs, e.Rhs)
		}
		return expr
	}}
}

// callPop replaces t[#t] = nil with a call, without which emptying a list that
// way takes quadratic time.
func callPop(u *unit) syntax.Rewriter {
	pop := frame.HiddenFunction(operator.Pop)
	return syntax.Rewriter{Stmt: func(stmt ast.Stmt) ast.Stmt {
		s, ok := stmt.(*ast.AssignStmt)
		if !ok || len(s.Lhs) != 1 || len(s.Rhs) != 1 || !is[*ast.NilExpr](s.Rhs[0]) {
			return stmt
		}
		target, ok := s.Lhs[0].(*ast.AttrGetExpr)
		if !ok || !is[*ast.UnaryLenOpExpr](target.Key) {
			return stmt
		}
		return syntax.At(s.Line(), &ast.FuncCallStmt{Expr: u.call(target.Line(), pop, target.Object, target.Key)})
	}}
}

func is[Kind ast.PositionHolder](node ast.PositionHolder) bool {
	_, ok := node.(Kind)
	return ok
}
