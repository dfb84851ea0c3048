/* SPDX-License-Identifier: ISC */

/* The arithmetic of metrics, compiled to steps for a stack. */

#ifndef FORMULA_H
#define FORMULA_H

#include "set.h"

#define FORMULA_LEVELS	64
/* Steps that names may bring into a set's formulas; they can double a line. */
#define FORMULA_COPIES	(1024 * 1024)

enum operation {
	OP_NUMBER, OP_EVENT, OP_SECONDS, OP_NEGATE,
	OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_MIN, OP_MAX
};

struct step {
	enum operation	 op;
	/* OP_EVENT: an index in the set's draft; once bound, in the sample. */
	uint32_t	 event;
	union {
		double	 number;
		size_t	 owner;		/* OP_EVENT: its metric, from 1 */
	};
};

struct formula {
	struct step		*steps;
	size_t			 n;
	unsigned int		 levels;
	bool			 absent;	/* the CPU lacks an event */
	/* Of a share: the ring of all the parts of its whole. */
	const struct formula	*next_share;
};

/* What the names in a formula stand for. */
struct scope {
	/* NULL if nothing has the name, which is of the given length. */
	const struct formula	*(*find)(void *, const char *, size_t);
	void			*arg;
	size_t			 copied;	/* steps, so far */
};

/* The length of the name that starts the text, or 0. */
size_t	formula_name_length(const char *);
bool	formula_reserves(const char *);
void	formula_add(struct formula *, struct step);
/* Into a formula that is zero.  Returns 0 or fail(). */
int	formula_compile(struct formula *, const char *, struct scope *);

#endif /* FORMULA_H */
