/* SPDX-License-Identifier: ISC */

#ifndef FUZZ_H
#define FUZZ_H

#include "event.h"
#include "output.h"

/* The name under which a target may open its input. */
#define INPUT_PATH	"/input"

/* The text is a copy, with a NUL after its end. */
struct input {
	char	*text;
	size_t	 size;
};

#define require(truth) \
	((truth) ? (void)0 : broken(__FILE__, __LINE__, #truth))

_Noreturn void	 broken(const char *, int, const char *);
/* Whether the call succeeded; if not, it must have said why. */
bool		 accepted(int);

/*
 * Take the first word off the input and pose as the table that it names; "-"
 * is this machine.  A ":u" or ":k" after it gives the mode.  False if no such.
 */
bool		 choose_machine(struct input *, unsigned int *);
/* Output that is thrown away, in a format that the input's size picks. */
struct output	 discarded(const struct input *);

/* What must hold of any events; with the flag, their text parses back too. */
void		 check_events(struct event_list *, bool);

void		 fuzz_event(struct input *);
void		 fuzz_table(struct input *);
void		 fuzz_set(struct input *);
void		 fuzz_rabbit(struct input *);
void		 fuzz_import(struct input *);
void		 fuzz_wire(struct input *);

int		 import_main(int, char *[]);

#endif /* FUZZ_H */
