/* SPDX-License-Identifier: ISC */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "standing.h"

static const struct source *const sources[] = {
	&driver_source, &keeper_source
};

void
counters_add(struct counters *list, const struct counter *c)
{
	list->v = xappend(list->v, list->n, sizeof(*list->v));
	list->v[list->n++] = *c;
}

static int
compare_numbers(const void *a, const void *b)
{
	return (int)((const struct counter *)a)->number -
	    (int)((const struct counter *)b)->number;
}

static bool
is_chosen(const struct source *source, enum source_choice choice)
{
	return choice == SOURCE_ANY ||
	    (choice == SOURCE_DRIVER) == (source == &driver_source);
}

int
standing_survey(struct counters *list, enum source_choice choice)
{
	const char	*reason = NULL;
	size_t		 i;
	int		 error = 0;

	*list = (struct counters){ NULL, 0 };
	if (choice == SOURCE_DRIVER && driver_open() == NULL)
		return -1;
	for (i = 0; i < nitems(sources); i++)
		if (is_chosen(sources[i], choice) &&
		    sources[i]->read(list) == -1 &&
		    (reason == NULL || errno != EACCES)) {
			error = errno;
			reason = xstrdup(failure());
		}
	if (list->n > 1)
		qsort(list->v, list->n, sizeof(*list->v), compare_numbers);
	if (reason == NULL)
		return 0;
	set_failure("%s", reason);
	errno = error;
	return -1;
}

/*
 * Both sources are surveyed whichever was chosen, as numbers must not clash.
 * One that is out of reach matters to a selection only if it needs it.
 */
void
standing_prepare(struct counters *list, enum source_choice choice,
    bool selecting, bool recover)
{
	if (choice == SOURCE_DRIVER && driver_open() == NULL)
		die("%s", failure());
	keeper_lock(selecting);
	if (recover)
		keeper_recover();
	if (standing_survey(list, selecting ? SOURCE_ANY : choice) == 0)
		return;
	if (errno != EACCES || (!selecting && list->n == 0))
		die("%s", failure());
}

struct counter *
standing_find(const struct counters *list, const char *identity,
    unsigned int number)
{
	size_t	i;

	for (i = 0; i < list->n; i++)
		if (identity != NULL ?
		    strcmp(list->v[i].identity, identity) == 0 :
		    list->v[i].number == number)
			return &list->v[i];
	return NULL;
}

/* The driver goes first, being the one that may yet refuse. */
int
standing_apply(const struct counters *list, enum change change)
{
	struct counter_numbers	numbers;
	size_t			i, j;
	bool			any;

	for (i = 0; i < nitems(sources); i++) {
		memset(&numbers, 0, sizeof(numbers));
		for (any = false, j = 0; j < list->n; j++)
			if (list->v[j].source == sources[i]) {
				numbers.chosen[list->v[j].number] = 1;
				any = true;
			}
		if (any && sources[i]->change(change, &numbers) == -1)
			return -1;
	}
	return 0;
}

/* OpenBSD's form can put one event on two counters; a name means both. */
static bool
choose(struct counters *chosen, const struct counters *all,
    const char *identity, unsigned int number)
{
	struct counters	 rest = *all;
	struct counter	*c;
	size_t		 before = chosen->n;

	while ((c = standing_find(&rest, identity, number)) != NULL) {
		counters_add(chosen, c);
		rest.n -= c + 1 - rest.v;
		rest.v = c + 1;
	}
	return chosen->n > before;
}

static void
choose_numbers(struct counters *chosen, const struct counters *all,
    const char *text)
{
	char		*rest = xstrdup(text), *word;
	uint64_t	 n;

	while ((word = strsep(&rest, ",")) != NULL)
		if (parse_uint(word, 10, COUNTER_MAX, &n) == -1 ||
		    !choose(chosen, all, NULL, (unsigned int)n))
			die("counter '%s' is not standing; pctr shows those "
			    "that are", word);
}

void
standing_change(const struct options *o, const struct event_list *events)
{
	struct counters	all, chosen = { NULL, 0 };
	size_t		i;
	bool		stop = o->form == FORM_STOP;

	standing_prepare(&all, o->source, false, stop && o->nnames == 0);
	for (i = 0; i < o->nnames; i++)
		if (!o->names[i].is_set && is_counter_list(o->names[i].text))
			choose_numbers(&chosen, &all, o->names[i].text);
	for (i = 0; i < events->n; i++)
		if (!choose(&chosen, &all, event_canonical(&events->v[i]), 0) &&
		    !(events->v[i].flags & EF_OPTIONAL))
			die("%s is not standing in that mode; pctr shows what "
			    "is", events->v[i].text);
	if (standing_apply(o->nnames > 0 ? &chosen : &all,
	    stop ? CHANGE_STOP : CHANGE_ZERO) == -1)
		die("%s", failure());
}

/* As on OpenBSD, the counter need not be running. */
void
standing_stop(const struct options *o)
{
	struct counters	all, chosen = { NULL, 0 };

	standing_prepare(&all, o->source, false, false);
	choose(&chosen, &all, NULL, (unsigned int)o->counter);
	if (standing_apply(&chosen, CHANGE_STOP) == -1)
		die("%s", failure());
}
