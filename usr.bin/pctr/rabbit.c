/* SPDX-License-Identifier: ISC */

/* Input files of rabbit, read as sets; see pctr-set(5). */

#include <ctype.h>
#include <string.h>

#include "machine.h"
#include "set_draft.h"

/* An event is seven numbers and a name. */
enum { CODE, DURATION, USER, OS, UMASK, INVERT, COMPARE, NNUMBERS };

static const struct column {
	const char	*name;
	int		 base;
	uint64_t	 max;
} columns[NNUMBERS] = {
	{ "event code", 16, 0xff }, { "duration", 10, 1 },
	{ "user mode", 10, 1 }, { "OS mode", 10, 1 }, { "unit mask", 16, 0xff },
	{ "inversion", 10, 1 }, { "comparison value", 10, 255 },
};

struct rabbit {
	struct set_draft	*d;
	const char		*s;		/* the next word */
	bool			 joined;	/* the line breaks were lost */
	const char		*label;		/* for this pair, or the next */
	unsigned int		 label_line, event_line;
	uint64_t		 promised;	/* by --event_pairs */
	unsigned int		 promise_line;	/* 0 if there was none */
};

static const char *
after_word(const char *s)
{
	s += strcspn(s, " ");
	return s + strspn(s, " ");
}

static char *
take_word(struct rabbit *r)
{
	char	*word = xstrndup(r->s, strcspn(r->s, " "));

	r->s = after_word(r->s);
	return word;
}

/* With one dash or two. */
static bool
at_keyword(const char *s, const char *keyword)
{
	size_t	n = strlen(keyword);

	if (*s != '-')
		return false;
	s += s[1] == '-' ? 2 : 1;
	return strncasecmp(s, keyword, n) == 0 && (s[n] == ' ' || s[n] == '\0');
}

/* With a name after it, so that a number which ends a label is no code. */
static bool
at_event(const char *s)
{
	size_t	i;

	if (strncasecmp(s, "0x", 2) != 0)
		return false;
	for (i = 1; i < NNUMBERS; i++)
		if (!isdigit((unsigned char)*(s = after_word(s))))
			return false;
	return !isdigit((unsigned char)*after_word(s));
}

static bool
at_statement(const char *s)
{
	return at_keyword(s, "label") || at_keyword(s, "event_pairs") ||
	    at_keyword(s, "number") || at_event(s);
}

static size_t
first_uncommented(const struct set_draft *d)
{
	size_t	i = 0;

	while (i < d->nlines && d->lines[i].text[0] == '#')
		i++;
	return i;
}

bool
rabbit_recognises(const struct set_draft *d)
{
	const char	*s;
	size_t		 i = first_uncommented(d);

	if (i < d->nlines) {
		s = d->lines[i].text;
		return *s == '-' || isdigit((unsigned char)*s) ||
		    (isxdigit((unsigned char)s[0]) &&
		    isxdigit((unsigned char)s[1]) && s[2] == ' ');
	}
	for (i = 0; i < d->nlines; i++)
		for (s = d->lines[i].text; *s != '\0'; s = after_word(s))
			if (at_event(s))
				return true;
	return false;
}

/* Where free text ends in a file without line breaks. */
static const char *
text_end(const char *s)
{
	while (*s != '\0' && *s != '#' && !at_statement(s))
		s = after_word(s);
	return s;
}

/*
 * Without line breaks, a comment runs up to a statement, but not one straight
 * after the #, which was commented out, nor a keyword that it only mentions.
 */
static void
skip_comment(struct rabbit *r)
{
	const char	*s = r->s, *next;

	if (!r->joined) {
		r->s += strlen(s);
		return;
	}
	s += strspn(s, "#");
	s += strspn(s, " ");
	if (at_statement(s))
		s = after_word(s);
	for (; *(s = text_end(s)) == '-'; s = next) {
		next = after_word(s);
		if (at_keyword(s, "label") ? at_event(text_end(next)) :
		    isdigit((unsigned char)*next))
			break;
	}
	r->s = s;
}

static bool
in_pair(const struct rabbit *r)
{
	return r->d->events.n % 2 != 0;
}

static char *
take_text(struct rabbit *r, const char *end)
{
	const char	*start = r->s;

	r->s = end;
	while (end > start && end[-1] == ' ')
		end--;
	return xstrndup(start, (size_t)(end - start));
}

static int
read_label(struct rabbit *r)
{
	const char	*end;

	if (in_pair(r))
		return fail("-Label comes between the two events of a pair");
	if (r->label != NULL)
		return fail("-Label follows one that has no events");
	end = r->s = after_word(r->s);
	if (r->joined)
		end = text_end(end);
	else
		while (*end != '\0' && !at_event(end))
			end = after_word(end);
	if (end > r->s)
		r->label = take_text(r, end);
	r->label_line = r->d->file->line;
	return 0;
}

static int
read_count(struct rabbit *r, uint64_t *count)
{
	const char	*keyword = take_word(r);

	if (parse_uint(take_word(r), 10, UINT32_MAX, count) == -1)
		return fail("%s needs a number after it", keyword);
	return 0;
}

/* Whether the table of one core type has this name for the code. */
static bool
is_named(const struct coretype *type, const char *name, const uint64_t *n)
{
	const uint32_t		 qualified = TF_MESI | TF_AGENT | TF_CORE |
				    TF_PREFETCH | TF_SNOOPRESPONSE |
				    TF_SNOOPTYPE;
	const char		*alias;
	struct table_event	 e;

	alias = table_alias(type->table, type->section, name);
	if (!table_find(type->table, type->section, name, &e) &&
	    (alias == NULL ||
	    !table_find(type->table, type->section, alias, &e)))
		return false;
	if ((e.raw & 0xff) != n[CODE] || e.raw >> 32 != 0 || e.extra != 0)
		return false;
	/* A name may stand for a threshold as well as for a mask. */
	if (e.raw >> 16 != 0 &&
	    e.raw >> 16 != (n[COMPARE] << 8 | n[INVERT] << 7))
		return false;
	return e.nmasks > 0 || (e.flags & qualified) != 0 ||
	    (e.raw >> 8 & 0xff) == n[UMASK];
}

/* The same code counts something else on another CPU. */
static int
check_name(const struct set_draft *d, const char *name, const uint64_t *n)
{
	unsigned int	i;

	if (strcmp(set_table_name(d), "p6") == 0)
		return 0;
	for (i = 0; i < machine()->ntypes; i++)
		if (!is_named(&machine()->type[i], name, n))
			return fail("\"%.64s\" is not the %s table's name for "
			    "event 0x%02x with mask 0x%02x; the file is for "
			    "another CPU, such as the P6", name,
			    set_table_name(d), (unsigned int)n[CODE],
			    (unsigned int)n[UMASK]);
	return 0;
}

/* The table's name, not the file's, and whatever else the line asks for. */
static const char *
row_name(const struct event *e, const uint64_t *n, unsigned int mode)
{
	const char	*text = e->parts[0].name;

	if (text == NULL)
		text = xasprintf("0x%02x", (unsigned int)n[CODE]);
	if (n[UMASK] != 0 && strpbrk(text, ".:") == NULL)
		text = xasprintf("%s:0x%02x", text, (unsigned int)n[UMASK]);
	if (n[COMPARE] != 0)
		text = xasprintf("%s:c=%u", text, (unsigned int)n[COMPARE]);
	return xasprintf("%s%s%s%s", text, n[INVERT] ? ":inv" : "",
	    n[DURATION] && n[COMPARE] == 0 ? ":clocks" : "",
	    mode == MODE_USER ? ":u" : mode == MODE_KERNEL ? ":k" : "");
}

static int
add_event(struct rabbit *r, uint64_t *n, const char *name)
{
	const struct table	*table = machine()->type[0].table;
	struct event_list	*list = &r->d->events;
	struct event_flags	 flags = { .invert = n[INVERT] != 0 };
	unsigned int		 mode = r->d->mode, own;

	if (table == NULL || table->family == FAMILY_P4 ||
	    machine()->type[0].pmu.pp_family == PCTR_FAM_NONE)
		return fail("rabbit files are for x86 CPUs other than the "
		    "Pentium 4");
	if (list->n == EVENT_MAX)
		return set_too_many();
	own = (n[USER] ? MODE_USER : 0) | (n[OS] ? MODE_KERNEL : 0);
	if (own == 0)
		return fail("user mode and OS mode are both 0, so nothing "
		    "would be counted");
	if (mode != 0 && (mode & own) == 0)
		return fail("the event's mode contradicts -u or -k");
	if (own != (MODE_USER | MODE_KERNEL))
		mode = own;
	/* The P5 has a bit for duration, and no threshold. */
	if (table->family == FAMILY_P5)
		flags.cycles = n[DURATION] != 0;
	else if (n[COMPARE] == 0)
		n[COMPARE] = n[DURATION];
	flags.function = xasprintf("%x", (unsigned int)n[CODE]);
	if (n[UMASK] != 0 || table->family != FAMILY_P5)
		flags.umask = xasprintf("%x", (unsigned int)n[UMASK]);
	if (n[COMPARE] != 0)
		flags.threshold = xasprintf("%u", (unsigned int)n[COMPARE]);
	if (check_name(r->d, name, n) == -1 ||
	    event_from_flags(list, &flags, in_pair(r), mode) == -1)
		return -1;
	list->v[list->n - 1].text = row_name(&list->v[list->n - 1], n, own);
	return 0;
}

static int
add_pair(struct rabbit *r)
{
	struct set_draft	*d = r->d;
	struct formula		*f = xcalloc(1, sizeof(*f));
	struct members		 pair = { 0 };
	uint32_t		 i, second = (uint32_t)d->events.n - 1;

	for (i = 0; i < 2; i++) {
		members_add(&pair, second - i);
		formula_add(f,
		    (struct step){ .op = OP_EVENT, .event = second - i });
	}
	formula_add(f, (struct step){ .op = OP_DIVIDE });
	set_add_metric(d, r->label != NULL ? r->label : xasprintf("%s per %s",
	    d->events.v[second].text, d->events.v[second - 1].text), f);
	r->label = NULL;
	return set_add_group(d, &pair);
}

static int
read_event(struct rabbit *r)
{
	const struct column	*c;
	const char		*word, *name = "";
	uint64_t		 n[NNUMBERS];

	for (c = columns; c < columns + NNUMBERS; c++) {
		word = take_word(r);
		if (parse_uint(word, c->base, c->max, &n[c - columns]) == -1)
			return fail("the %s must be %s, not \"%.24s\"; an "
			    "event is seven numbers and a name", c->name,
			    c->base == 16 ? "0x0 to 0xff" :
			    c->max == 1 ? "0 or 1" : "0 to 255", word);
	}
	if (isdigit((unsigned char)*r->s) && !at_event(r->s))
		return fail("more than seven numbers before the event's name");
	/* Without line breaks, more words could be an event with a fault. */
	if (!r->joined)
		name = take_text(r, text_end(r->s));
	else if (text_end(r->s) != r->s)
		name = take_word(r);
	r->event_line = r->d->file->line;
	if (add_event(r, n, name) == -1)
		return -1;
	return in_pair(r) ? 0 : add_pair(r);
}

static int
read_statement(struct rabbit *r)
{
	uint64_t	replication;

	if (*r->s == '#') {
		skip_comment(r);
		return 0;
	}
	if (at_keyword(r->s, "label"))
		return read_label(r);
	/* Counting each pair more often would change no ratio. */
	if (at_keyword(r->s, "number"))
		return read_count(r, &replication);
	if (at_keyword(r->s, "event_pairs")) {
		if (r->promise_line != 0)
			return fail("a second --event_pairs; give each file "
			    "a -g of its own");
		r->promise_line = r->d->file->line;
		return read_count(r, &r->promised);
	}
	if (*r->s == '-')
		return fail("%.64s: unknown keyword; pctr reads -Label, "
		    "-number and --event_pairs", take_word(r));
	return read_event(r);
}

static int
check_end(const struct rabbit *r)
{
	struct textfile	*tf = r->d->file;
	size_t		 npairs = r->d->ngroups;

	if (in_pair(r)) {
		tf->line = r->event_line;
		return textfile_fail(tf, "this event has no second to make a "
		    "pair");
	}
	if (r->label != NULL) {
		tf->line = r->label_line;
		return textfile_fail(tf, "this -Label has no events after it");
	}
	if (r->promise_line != 0 && r->promised != npairs) {
		tf->line = r->promise_line;
		return textfile_fail(tf, "--event_pairs is %u, but the file "
		    "has %zu", (unsigned int)r->promised, npairs);
	}
	return npairs > 0 ? 0 : fail("%s: no events to count", tf->name);
}

int
rabbit_read(struct set_draft *d)
{
	struct rabbit	r = { .d = d };
	size_t		i;

	r.joined = first_uncommented(d) + 1 >= d->nlines;
	for (i = 0; i < d->nlines; i++) {
		d->file->line = d->lines[i].number;
		for (r.s = d->lines[i].text; *r.s != '\0';)
			if (read_statement(&r) == -1)
				return textfile_fail(d->file, "%s", failure());
	}
	return check_end(&r);
}
