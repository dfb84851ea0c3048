/* SPDX-License-Identifier: ISC */

/* What a set asks about the CPU: its events, its table, its threads. */

#include <fnmatch.h>
#include <string.h>

#include "machine.h"
#include "set_draft.h"
#include "table_word.h"

static const struct coretype *
coretype(const struct set_draft *d)
{
	return &machine()->type[d->type == ALL_TYPES ? 0 : d->type];
}

const char *
set_table_name(const struct set_draft *d)
{
	return coretype(d)->table == NULL ? "none" : coretype(d)->table->name;
}

static bool
is_narrowed(const struct set_draft *d)
{
	return d->type != ALL_TYPES && machine()->ntypes > 1;
}

const char *
set_typed_label(const struct set_draft *d, const char *label)
{
	return is_narrowed(d) ?
	    xasprintf("%s (%s)", label, coretype(d)->name) : label;
}

bool
set_next_type(struct set_draft *d)
{
	return ++d->type < (int)machine()->ntypes;
}

static bool
matches_any(const char *name, char *patterns)
{
	const char	*pattern;

	while ((pattern = word_next(&patterns)) != NULL)
		if (fnmatch(pattern, name, FNM_CASEFOLD) == 0)
			return true;
	return false;
}

static bool
is_unknown(const struct coretype *type)
{
	char	architectural[] = "amd arm64 intel power";

	return type->table == NULL ||
	    matches_any(type->table->name, architectural);
}

/*
 * An event that the set can do without is only taken if every core has it, or
 * a ratio would set the work of some cores against that of all.  A portable
 * name that the table lacks is left to Linux only if the CPU is unknown.
 */
static int
check_present(const struct set_draft *d, struct event *e)
{
	const struct part	*p;
	unsigned int		 types = 0;

	for (p = e->parts; p < e->parts + e->nparts; p++) {
		if ((p->traits & PART_GENERIC) != 0) {
			if (!is_unknown(&machine()->type[p->coretype]))
				continue;
			e->flags |= EF_OPTIONAL;
		}
		types |= 1U << p->coretype;
	}
	if (types == (is_narrowed(d) ? 1U << d->type :
	    (1U << machine()->ntypes) - 1))
		return 0;
	return fail("%s: not an event of every core", e->text);
}

static int
narrow(const struct set_draft *d, struct event *e)
{
	size_t	i, n = 0;

	for (i = 0; i < e->nparts; i++)
		if (e->parts[i].coretype == (unsigned int)d->type)
			e->parts[n++] = e->parts[i];
	if ((e->nparts = n) == 0)
		return fail("%s: not an event of %s", e->text,
		    coretype(d)->name);
	e->pmu = coretype(d)->name;
	if (strchr(e->text, '/') == NULL)
		e->text = xasprintf("%s/%s/", e->pmu, e->text);
	return 0;
}

static int
resolve(const struct set_draft *d, const char *text, bool needed,
    struct event *e)
{
	struct event_list	one = { 0 };
	bool			suggests = event_suggests;
	int			status;

	event_suggests = suggests && needed;
	status = event_parse(&one, text, d->mode);
	event_suggests = suggests;
	if (status == -1)
		return -1;
	if (one.n != 1)
		return fail("%s: give each event a line of its own", text);
	*e = one.v[0];
	xfree(one.v);
	if (e->kind != EVENT_CORE)
		return 0;
	if (is_narrowed(d) && narrow(d, e) == -1)
		return -1;
	return needed ? 0 : check_present(d, e);
}

int
set_choose_event(const struct set_draft *d, char *text, bool needed,
    struct event *e)
{
	char	*bar, *end;

	while ((bar = strstr(text, " | ")) != NULL) {
		for (end = bar; end > text && end[-1] == ' '; end--)
			continue;
		*end = '\0';
		if (resolve(d, text, false, e) == 0)
			return 0;
		text = bar + 2 + strspn(bar + 2, " ");
	}
	return resolve(d, text, needed, e);
}

static bool
has_all(const struct set_draft *d, char *texts)
{
	struct event	 e;
	const char	*text;

	while ((text = word_next(&texts)) != NULL)
		if (resolve(d, text, false, &e) == -1)
			return false;
	return true;
}

int
set_condition(const struct set_draft *d, char *text, bool matters)
{
	const char	*test = word_next(&text);

	if (strcasecmp(test, "table") == 0 && *text != '\0')
		return matters && matches_any(set_table_name(d), text);
	if (strcasecmp(test, "cpu") == 0 && *text != '\0')
		return matters && matches_any(machine()->cpu_id, text);
	if (strcasecmp(test, "has") == 0 && *text != '\0')
		return matters && has_all(d, text);
	if (strcasecmp(test, "smt") == 0 && *text == '\0')
		return matters && machine_smt(coretype(d));
	return fail("a condition is \"has event ...\", \"table name ...\", "
	    "\"cpu id ...\" or \"smt\"");
}
