/* SPDX-License-Identifier: ISC */

/* The statements of a set file; see pctr-set(5). */

#include <ctype.h>
#include <string.h>

#include "set_draft.h"
#include "table_name.h"
#include "table_word.h"

#define BLOCK_LEVELS	64
#define SHARES_MAX	64		/* in a whole */

struct symbol {
	struct formula	 formula;
	bool		 is_event;
	int		 type;		/* the turn of "each" that made it */
};

struct block {
	enum { BLOCK_IF, BLOCK_ELSE, BLOCK_EACH } kind;
	size_t	 line;			/* index of its first */
	bool	 live;			/* its lines are being obeyed */
	bool	 settled;		/* no later branch may be */
};

struct reader {
	struct set_draft	*d;
	size_t			 line;		/* index */
	struct block		 block[BLOCK_LEVELS + 1];
	struct block		*top;		/* the first is the file */

	struct symbol		**symbols;
	size_t			 nsymbols;
	struct name_map		 names;		/* index in symbols, from 1 */
	struct scope		 scope;

	/* What label, unit and beside describe; unused if that is absent. */
	enum { LAST_NONE, LAST_ABSENT, LAST_EVENT, LAST_METRIC } last;
	struct formula		*last_share;
	unsigned int		 nshares;
	struct members		 optional;
	bool			 needs_no_pmu;	/* to count something */
	bool			 lost_metric;
	bool			 refused;
};

static struct symbol *
find_symbol(const struct reader *r, const char *name, size_t length)
{
	size_t		 index = name_get(&r->names, name, length);
	struct symbol	*s = index == 0 ? NULL : r->symbols[index - 1];

	if (s == NULL || (s->type != ALL_TYPES && s->type != r->d->type))
		return NULL;
	return s;
}

static const struct formula *
find_formula(void *r, const char *name, size_t length)
{
	const struct symbol	*s = find_symbol(r, name, length);

	return s == NULL ? NULL : &s->formula;
}

static const struct formula *
find_event(const struct reader *r, const char *name)
{
	const struct symbol	*s = find_symbol(r, name, strlen(name));

	if (s != NULL && s->is_event)
		return &s->formula;
	set_failure("%s: no event above has this name", name);
	return NULL;
}

static struct symbol *
define(struct reader *r, const char *name, struct formula f)
{
	struct symbol	*s;

	if (formula_reserves(name) ||
	    find_symbol(r, name, strlen(name)) != NULL) {
		set_failure("%s: this name is taken; choose another", name);
		return NULL;
	}
	s = xcalloc(1, sizeof(*s));
	*s = (struct symbol){ .formula = f, .type = r->d->type };
	r->symbols = xappend(r->symbols, r->nsymbols, sizeof(struct symbol *));
	r->symbols[r->nsymbols++] = s;
	name_set(&r->names, name, strlen(name), r->nsymbols);
	return s;
}

/* Take "name =" off the text.  NULL, with the text whole, if it has none. */
static char *
assigned_name(char **text)
{
	char	*name = *text, *s;
	size_t	 length = formula_name_length(name);

	s = name + length + strspn(name + length, " ");
	if (length == 0 || *s != '=')
		return NULL;
	name[length] = '\0';
	*text = s + 1 + strspn(s + 1, " ");
	return name;
}

static int
needs_name(const char *what)
{
	return fail("expected \"name = %s\", with a name of letters, digits "
	    "and _", what);
}

static int
declare_event(struct reader *r, char *text, bool optional)
{
	struct event_list	*list = &r->d->events;
	struct formula		 f = { 0 };
	struct event		 e;
	struct symbol		*s;
	const char		*name = assigned_name(&text);

	if (name == NULL && text[formula_name_length(text)] == '\0')
		name = text;
	if (*text == '\0')
		return needs_name("event");
	if (list->n == EVENT_MAX)
		return set_too_many();
	f.absent = set_choose_event(r->d, text, !optional, &e) == -1;
	if (f.absent && !optional)
		return -1;
	if (f.absent && r->d->is_default)
		list->lacking = list->lacking == NULL ? xstrdup(text) :
		    xasprintf("%s, %s", list->lacking, text);
	r->last = f.absent ? LAST_ABSENT : LAST_EVENT;
	formula_add(&f,
	    (struct step){ .op = OP_EVENT, .event = (uint32_t)list->n });
	if (!f.absent) {
		if (optional)
			members_add(&r->optional, list->n);
		else if (e.kind != EVENT_CORE)
			r->needs_no_pmu = true;
		list->v = xappend(list->v, list->n, sizeof(e));
		list->v[list->n++] = e;
	}
	if (name == NULL)
		return 0;
	if ((s = define(r, name, f)) == NULL)
		return -1;
	s->is_event = true;
	return 0;
}

/* NOLINTBEGIN(readability-non-const-parameter): these share one type. */
static int
do_event(struct reader *r, char *text)
{
	return declare_event(r, text, false);
}

static int
do_optional(struct reader *r, char *text)
{
	return declare_event(r, text, true);
}

static int
do_absent(struct reader *r, char *text)
{
	struct symbol	*s;
	const char	*name;

	while ((name = word_next(&text)) != NULL) {
		if (name[formula_name_length(name)] != '\0')
			return fail("%s: a name has only letters, digits and _",
			    name);
		s = define(r, name, (struct formula){ .absent = true });
		if (s == NULL)
			return -1;
		s->is_event = true;
	}
	return 0;
}

static int
do_group(struct reader *r, char *text)
{
	struct members		 m = { 0 };
	const struct formula	*f;
	const char		*name;

	while ((name = word_next(&text)) != NULL) {
		if ((f = find_event(r, name)) == NULL)
			return -1;
		if (!f->absent)
			members_add(&m, f->steps[0].event);
	}
	return set_together(r->d, &m);
}

static struct symbol *
define_formula(struct reader *r, char *text)
{
	struct formula	 f = { 0 };
	const char	*name = assigned_name(&text);

	if ((name == NULL ? needs_name("formula") :
	    formula_compile(&f, text, &r->scope)) == -1)
		return NULL;
	return define(r, name, f);
}

static int
do_let(struct reader *r, char *text)
{
	return define_formula(r, text) == NULL ? -1 : 0;
}

static int
do_metric(struct reader *r, char *text)
{
	struct symbol	*s = define_formula(r, text);
	struct members	 needs;

	if (s == NULL)
		return -1;
	if (s->formula.absent) {
		r->last = LAST_ABSENT;
		r->lost_metric = true;
		return 0;
	}
	r->last = LAST_METRIC;
	/* The text now ends after the name. */
	set_add_metric(r->d, set_typed_label(r->d, text), &s->formula);
	set_metric_needs(r->d, r->d->nmetrics - 1, &needs);
	return set_together(r->d, &needs);
}

static int
do_share(struct reader *r, char *text)
{
	struct set_metric	*m;
	struct formula		*previous = r->last_share;

	if (do_metric(r, text) == -1)
		return -1;
	if (r->last == LAST_ABSENT)
		return fail("%s: a share needs events that this CPU has; put "
		    "the shares inside \"if has\"", text);
	if (r->nshares++ == SHARES_MAX)
		return fail("more than the limit of %d shares in a whole",
		    SHARES_MAX);
	m = &r->d->metrics[r->d->nmetrics - 1];
	m->metric.share = true;
	m->metric.unit = "%";
	r->last_share = m->formula;
	m->formula->next_share = m->formula;
	if (previous != NULL) {
		m->formula->next_share = previous->next_share;
		previous->next_share = m->formula;
	}
	return 0;
}

static struct metric *
last_metric(const struct reader *r)
{
	return &r->d->metrics[r->d->nmetrics - 1].metric;
}

static int
do_label(struct reader *r, char *text)
{
	struct event_list	*list = &r->d->events;

	if (r->last == LAST_NONE)
		return fail("a label must follow its event, metric or share");
	if (r->last == LAST_EVENT)
		list->v[list->n - 1].text = set_typed_label(r->d, text);
	else if (r->last == LAST_METRIC)
		last_metric(r)->label = set_typed_label(r->d, text);
	return 0;
}

static int
do_unit(struct reader *r, char *text)
{
	if (r->last == LAST_ABSENT)
		return 0;
	if (r->last != LAST_METRIC || last_metric(r)->share)
		return fail("a unit must follow its metric");
	last_metric(r)->unit = text;
	return 0;
}

static int
do_beside(struct reader *r, char *text)
{
	const struct formula	*f;

	if (r->last == LAST_ABSENT)
		return 0;
	if (r->last != LAST_METRIC)
		return fail("\"beside\" must follow its metric");
	if ((f = find_event(r, text)) == NULL)
		return -1;
	if (!f->absent)
		last_metric(r)->beside = f->steps[0].event;
	return 0;
}

static int
do_title(struct reader *r, char *text)
{
	(void)r;
	(void)text;
	return 0;
}

static int
do_refuse(struct reader *r, char *text)
{
	r->refused = true;
	return fail("%s", text);
}

static int
branch(struct reader *r, char *text)
{
	int	holds = set_condition(r->d, text, !r->top->settled);

	r->top->live = holds == 1;
	r->top->settled |= r->top->live;
	return holds == -1 ? -1 : 0;
}

static int
open_block(struct reader *r)
{
	bool	live = r->top->live;

	if (r->top == &r->block[BLOCK_LEVELS])
		return fail("blocks deeper than the limit of %d levels",
		    BLOCK_LEVELS);
	*++r->top = (struct block){ BLOCK_IF, r->line, live, !live };
	return 0;
}

static int
do_if(struct reader *r, char *text)
{
	return open_block(r) == -1 ? -1 : branch(r, text);
}

static int
check_in_if(const struct reader *r)
{
	if (r->top == r->block || r->top->kind != BLOCK_IF)
		return fail("no \"if\" is open, or it has had its \"else\"");
	return 0;
}

static int
do_elif(struct reader *r, char *text)
{
	return check_in_if(r) == -1 ? -1 : branch(r, text);
}

static int
do_else(struct reader *r, char *text)
{
	(void)text;
	if (check_in_if(r) == -1)
		return -1;
	r->top->kind = BLOCK_ELSE;
	r->top->live = !r->top->settled;
	return 0;
}

static int
do_each(struct reader *r, char *text)
{
	if (strcasecmp(text, "core") != 0 || r->d->type != ALL_TYPES)
		return fail("expected \"each core\", and not inside another");
	if (open_block(r) == -1)
		return -1;
	r->top->kind = BLOCK_EACH;
	r->d->type = 0;
	return 0;
}

static int
do_end(struct reader *r, char *text)
{
	(void)text;
	if (r->top == r->block)
		return fail("\"end\" without \"if\" or \"each\"");
	if (r->top->kind == BLOCK_EACH) {
		if (r->top->live && set_next_type(r->d)) {
			r->line = r->top->line;
			return 0;
		}
		r->d->type = ALL_TYPES;
	}
	r->top--;
	return 0;
}
/* NOLINTEND(readability-non-const-parameter) */

#define S_BARE		0x1	/* takes no text; the rest need some */
#define S_BLOCK		0x2	/* read in a branch not taken, too */
#define S_DETAIL	0x4	/* of the statement before it */

static const struct statement {
	const char	*keyword;
	int		(*obey)(struct reader *, char *);
	unsigned int	 flags;
} statements[] = {
	{ "label",	do_label,	S_DETAIL },
	{ "unit",	do_unit,	S_DETAIL },
	{ "beside",	do_beside,	S_DETAIL },
	{ "event",	do_event,	0 },
	{ "optional",	do_optional,	0 },
	{ "absent",	do_absent,	0 },
	{ "metric",	do_metric,	0 },
	{ "share",	do_share,	0 },
	{ "let",	do_let,		0 },
	{ "group",	do_group,	0 },
	{ "title",	do_title,	0 },
	{ "refuse",	do_refuse,	0 },
	{ "if",		do_if,		S_BLOCK },
	{ "elif",	do_elif,	S_BLOCK },
	{ "else",	do_else,	S_BLOCK | S_BARE },
	{ "each",	do_each,	S_BLOCK },
	{ "end",	do_end,		S_BLOCK | S_BARE },
};

/* A copy to cut up, since "each" reads lines again, less any comment. */
static char *
uncommented(const char *line)
{
	const char	*s = line;

	while ((s = strchr(s + 1, '#')) != NULL &&
	    (s[-1] != ' ' || isdigit((unsigned char)s[1])))
		continue;
	if (s == NULL)
		return xstrdup(line);
	while (s > line && s[-1] == ' ')
		s--;
	return xstrndup(line, (size_t)(s - line));
}

static int
read_statement(struct reader *r, char *text, bool *started)
{
	const struct statement	*s = statements;
	const char		*keyword = word_next(&text);

	if (strcasecmp(keyword, "pctr-set") == 0) {
		*started = true;
		return strcmp(text, "1") == 0 ? 0 : fail("this pctr reads "
		    "version 1 of the set format, not \"%s\"", text);
	}
	if (!*started)
		return fail("expected \"pctr-set 1\" first, or a rabbit file; "
		    "a comment starts with #");
	while (strcasecmp(s->keyword, keyword) != 0)
		if (++s == statements + nitems(statements))
			return fail("%.64s: unknown keyword; see pctr-set(5)",
			    keyword);
	if ((*text == '\0') != ((s->flags & S_BARE) != 0))
		return fail("\"%s\" %s after it", s->keyword,
		    *text == '\0' ? "needs something" : "takes nothing");
	if ((s->flags & S_DETAIL) == 0) {
		r->last = LAST_NONE;
		if (s->obey != do_share) {
			r->last_share = NULL;
			r->nshares = 0;
		}
	}
	return r->top->live || (s->flags & S_BLOCK) != 0 ? s->obey(r, text) : 0;
}

static int
refusal(const struct set_draft *d, const char *why)
{
	return fail("%s: not for this CPU (table %s): %s", d->file->name,
	    set_table_name(d), why);
}

int
set_read(struct set_draft *d)
{
	struct reader	r = { .d = d };
	bool		started = false;
	size_t		i;

	r.top = r.block;
	r.top->live = true;
	r.scope = (struct scope){ find_formula, &r, 0 };
	for (; r.line < d->nlines; r.line++) {
		if (d->lines[r.line].text[0] == '#')
			continue;
		d->file->line = d->lines[r.line].number;
		if (read_statement(&r, uncommented(d->lines[r.line].text),
		    &started) == -1)
			return r.refused ? refusal(d, failure()) :
			    textfile_fail(d->file, "%s", failure());
	}
	if (r.top != r.block) {
		d->file->line = d->lines[r.top->line].number;
		return textfile_fail(d->file, "this block has no \"end\"");
	}
	if (r.lost_metric && d->nmetrics == 0)
		return refusal(d, "it lacks the events that the metrics need");
	if (d->events.n == 0)
		return fail("%s: no events to count; see pctr-set(5)",
		    d->file->name);
	for (i = 0; i < d->events.n && r.needs_no_pmu; i++)
		if (members_has(&r.optional, i))
			d->events.v[i].flags |= EF_OPTIONAL;
	return 0;
}
