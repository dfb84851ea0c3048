/* SPDX-License-Identifier: ISC */

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formula.h"

#define DIGITS		"0123456789"
/* A level holds at most an argument, a sum and a product while it waits. */
#define STACK_SIZE	(3 * (FORMULA_LEVELS + 1) + 1)

struct compiler {
	struct formula	*formula;
	struct scope	*scope;
	const char	*s;
	unsigned int	 level;
};

static int	sum(struct compiler *);

size_t
formula_name_length(const char *s)
{
	size_t	n = 0;

	if (isdigit((unsigned char)*s))
		return 0;
	while (isalnum((unsigned char)s[n]) || s[n] == '_')
		n++;
	return n;
}

bool
formula_reserves(const char *name)
{
	return strcasecmp(name, "min") == 0 || strcasecmp(name, "max") == 0 ||
	    strcasecmp(name, "seconds") == 0;
}

void
formula_add(struct formula *f, struct step step)
{
	f->steps = xappend(f->steps, f->n, sizeof(step));
	f->steps[f->n++] = step;
}

static void
emit(struct compiler *c, enum operation op)
{
	formula_add(c->formula, (struct step){ .op = op });
}

static bool
take(struct compiler *c, char token)
{
	while (*c->s == ' ')
		c->s++;
	if (*c->s != token)
		return false;
	c->s++;
	return true;
}

static bool
take_word(struct compiler *c, const char *word)
{
	size_t	n = formula_name_length(c->s);

	if (n != strlen(word) || strncasecmp(c->s, word, n) != 0)
		return false;
	c->s += n;
	return true;
}

static int
expected(const struct compiler *c, const char *what)
{
	if (*c->s == '\0')
		return fail("expected %s at the end of the formula", what);
	return fail("expected %s at \"%.24s\"", what, c->s);
}

static int
reach(struct compiler *c, unsigned int level)
{
	if (level > FORMULA_LEVELS)
		return fail("the formula is deeper than the limit of %d levels",
		    FORMULA_LEVELS);
	if (level > c->formula->levels)
		c->formula->levels = level;
	return 0;
}

static int
number(struct compiler *c)
{
	char	*end;
	double	 value = strtod(c->s, &end);

	if (end == c->s || !isfinite(value))
		return expected(c, "a number in range");
	/* In min(x, 1,000) or max(0,5), nobody can tell what was meant. */
	if (end[0] == ',' && isdigit((unsigned char)end[1]))
		return fail("a comma inside a number at \"%.24s\"; write "
		    "1000.5, and a blank after a comma", c->s);
	c->s = end;
	formula_add(c->formula,
	    (struct step){ .op = OP_NUMBER, .number = value });
	return 0;
}

static int
name(struct compiler *c)
{
	const struct formula	*named;
	size_t			 i, n = formula_name_length(c->s);

	if (n == 0)
		return expected(c, "a number, a name or \"(\"");
	if ((named = c->scope->find(c->scope->arg, c->s, n)) == NULL)
		return fail("%.*s: no event, let or metric above has this name",
		    n > 64 ? 64 : (int)n, c->s);
	c->s += n;
	if (named->n > 1) {
		if (reach(c, c->level + 1 + named->levels) == -1)
			return -1;
		if ((c->scope->copied += named->n) > FORMULA_COPIES)
			return fail("the names in the formulas stand for more "
			    "than the limit of %d terms", FORMULA_COPIES);
	}
	c->formula->absent |= named->absent;
	for (i = 0; i < named->n; i++)
		formula_add(c->formula, named->steps[i]);
	return 0;
}

/* What follows "(".  OP_NUMBER stands for no function, and so no commas. */
static int
bracketed(struct compiler *c, enum operation function)
{
	if (reach(c, ++c->level) == -1 || sum(c) == -1)
		return -1;
	while (function != OP_NUMBER && take(c, ',')) {
		if (sum(c) == -1)
			return -1;
		emit(c, function);
	}
	c->level--;
	return take(c, ')') ? 0 : expected(c, "an operator or \")\"");
}

static int
call(struct compiler *c, enum operation function)
{
	return take(c, '(') ? bracketed(c, function) : expected(c, "\"(\"");
}

static int
operand(struct compiler *c)
{
	if (take(c, '('))
		return bracketed(c, OP_NUMBER);
	if (*c->s != '\0' && strchr(DIGITS ".", *c->s) != NULL)
		return number(c);
	if (take_word(c, "min"))
		return call(c, OP_MIN);
	if (take_word(c, "max"))
		return call(c, OP_MAX);
	if (!take_word(c, "seconds"))
		return name(c);
	emit(c, OP_SECONDS);
	return 0;
}

static int
factor(struct compiler *c)
{
	bool	negative = take(c, '-');

	if (operand(c) == -1)
		return -1;
	if (negative)
		emit(c, OP_NEGATE);
	return 0;
}

/* Operands joined, left to right, by an operator or the one after it. */
static int
chain(struct compiler *c, int (*next)(struct compiler *), const char *tokens,
    enum operation op)
{
	bool	first;

	if (next(c) == -1)
		return -1;
	while ((first = take(c, tokens[0])) || take(c, tokens[1])) {
		if (next(c) == -1)
			return -1;
		emit(c, first ? op : op + 1);
	}
	return 0;
}

static int
product(struct compiler *c)
{
	return chain(c, factor, "*/", OP_MULTIPLY);
}

static int
sum(struct compiler *c)
{
	return chain(c, product, "+-", OP_ADD);
}

int
formula_compile(struct formula *f, const char *text, struct scope *scope)
{
	struct compiler	c = { f, scope, text, 0 };

	if (sum(&c) == -1)
		return -1;
	return *c.s == '\0' ? 0 : expected(&c, "one of + - * /");
}

/* What is undefined stays so, even through min and max. */
static double
apply(enum operation op, double a, double b)
{
	if (!isfinite(a) || !isfinite(b))
		return NAN;
	switch (op) {
	case OP_ADD:
		return a + b;
	case OP_SUBTRACT:
		return a - b;
	case OP_MULTIPLY:
		return a * b;
	case OP_DIVIDE:
		return b == 0 ? NAN : a / b;
	case OP_MIN:
		return a < b ? a : b;
	default:
		return a > b ? a : b;
	}
}

static double
evaluate(const struct formula *f, const struct sample *sample)
{
	const struct step	*step;
	double			 stack[STACK_SIZE] = { 0 }, *top = stack;

	for (step = f->steps; step < f->steps + f->n; step++) {
		if (step->op == OP_NUMBER)
			*top++ = step->number;
		else if (step->op == OP_EVENT)
			*top++ = sample->value[step->event];
		else if (step->op == OP_SECONDS)
			*top++ = sample->seconds;
		else if (step->op == OP_NEGATE && top > stack)
			top[-1] = -top[-1];
		else if (top > stack + 1) {
			top--;
			top[-1] = apply(step->op, top[-1], top[0]);
		}
	}
	/* Adding 0 turns -0 into 0. */
	return isfinite(stack[0]) ? stack[0] + 0.0 : NAN;
}

static double
part(const struct formula *f, const struct sample *sample)
{
	return apply(OP_MAX, evaluate(f, sample), 0);
}

double
metric_value(const struct metric *m, const struct sample *sample)
{
	const struct formula	*f = m->formula;
	double			 own, whole;

	if (f->next_share == NULL)
		return evaluate(f, sample);
	whole = own = part(f, sample);
	while ((f = f->next_share) != m->formula)
		whole += part(f, sample);
	return 100 * apply(OP_DIVIDE, own, whole);
}
