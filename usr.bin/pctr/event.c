/* SPDX-License-Identifier: ISC */

/* Lists, groups and modes, and which kind of event a text names. */

#include <ctype.h>
#include <string.h>

#include "event_private.h"
#include "perf_abi.h"

/* What a list or a group asks of each of its events. */
struct context {
	struct event_list	*list;
	unsigned int		 mode;		/* of -u and -k */
	struct modifiers	 group;
	bool			 grouped;
};

struct part *
event_add_part(struct event *ev)
{
	ev->parts = xappend(ev->parts, ev->nparts, sizeof(*ev->parts));
	return &ev->parts[ev->nparts++];
}

static int
core_finish(struct event *ev)
{
	const struct coretype	*ct = &machine()->type[ev->parts->coretype];

	if (ct->table != NULL && (ev->flags & EF_NOT_IDLE))
		return fail("no CPU's counters can leave out the idle task; "
		    "leave out :I");
	if (ev->flags & (EF_GUEST | EF_HOST)) {
		if (family_is(ct, FAMILY(P5) | FAMILY(P6) | FAMILY(P4) |
		    FAMILIES_POWER))
			return fail("this CPU cannot tell a guest from its "
			    "host; leave out :G and :H");
		ev->flags |= EF_PERF_ONLY;
	}
	if (!family_is(ct, FAMILIES_X86))
		return 0;
	if (ev->mode == MODE_HV)
		return fail("x86 has no hypervisor mode; :H counts the host");
	ev->mode &= MODE_BOTH;
	return 0;
}

static int
sysfs_finish(struct event *ev)
{
	if ((ev->mode & MODE_BOTH) == MODE_BOTH)
		ev->mode = 0;
	if ((ev->mode != 0 ||
	    (ev->flags & (EF_GUEST | EF_HOST | EF_NOT_IDLE))) &&
	    ((ev->flags & EF_MACHINE_WIDE) || strcmp(ev->pmu, "msr") == 0))
		return fail("%s counts in every mode at once; give it no mode",
		    ev->pmu);
	return 0;
}

/* Settle the mode, check what each kind can honour, and append the event. */
static int
append(struct context *cx, struct event *ev, const struct modifiers *m)
{
	struct event_list	*list = cx->list;
	unsigned int		 on = m->on | cx->group.on;
	unsigned int		 off = m->off | cx->group.off;

	ev->mode = on != 0 || off == 0 ? on : MODE_BOTH & ~off;
	if ((on & off) != 0 || (off != 0 && ev->mode == 0))
		return fail(on != 0 ? "a mode is both asked for and ruled out" :
		    "it would count in no mode");
	if (cx->mode != 0 && cx->mode != MODE_BOTH && (ev->mode & ~cx->mode))
		return fail("its mode contradicts %s; leave one of them out",
		    cx->mode == MODE_USER ? "-u" : "-k");
	if (ev->mode == 0)
		ev->mode = cx->mode;
	ev->flags |= m->flags | cx->group.flags;
	if ((ev->flags & EF_GUEST) && (ev->flags & EF_HOST))
		ev->flags &= ~(EF_GUEST | EF_HOST);
	if ((ev->kind == EVENT_CORE ? core_finish(ev) :
	    ev->kind == EVENT_SYSFS ? sysfs_finish(ev) :
	    kernel_finish(ev, (on | off) != 0)) == -1)
		return -1;
	if (m->label != NULL)
		ev->text = m->label;
	if (list->n >= EVENT_MAX)
		return fail("a run has at most %d events", EVENT_MAX);
	ev->group = cx->grouped ? list->ngroups - 1 : list->ngroups++;
	list->v = xappend(list->v, list->n, sizeof(*list->v));
	list->v[list->n++] = *ev;
	return 0;
}

/* A pattern stands for each tracepoint that it matches. */
static int
parse_tracepoints(struct context *cx, const char *text, const struct words *w)
{
	struct modifiers	  m = { 0 };
	struct event		  ev;
	char			**names = NULL;
	size_t			  i, n = 0;
	int			  rc;

	if ((rc = tracepoints_find(w, &names, &n)) != 0)
		return rc;
	if (modifiers_apply(&m, w, 2) == -1)
		return -1;
	for (i = 0; i < n; i++) {
		ev = (struct event){ .text = strpbrk(text, "*?[") != NULL ?
		    names[i] : text };
		if (tracepoint_parse(&ev, names[i]) == -1 ||
		    append(cx, &ev, &m) == -1)
			return -1;
	}
	return 0;
}

/* Only such a name is worth the cost of finding out about the CPU. */
bool
names_core_pmu(const char *name)
{
	unsigned int	i;

	if (strncasecmp(name, "cpu", 3) != 0 &&
	    strncasecmp(name, "armv", 4) != 0 &&
	    strncasecmp(name, "apple", 5) != 0)
		return false;
	for (i = 0; i < machine()->ntypes; i++)
		if (core_pmu_is(&machine()->type[i], name))
			return true;
	return false;
}

/* As in perf, tsc will do for msr/tsc/. */
static int
parse_bare_sysfs(struct event *ev, struct modifiers *m, const struct words *w)
{
	struct words	  name = { .v = { w->v[0] }, .n = 1 }, terms;
	char		**pmus;
	size_t		  i, n = sysfs_pmus("*", &pmus);

	if (table_namecmp(name.v[0], "tsc-tsc") == 0)
		name.v[0] = "tsc";
	for (i = 0; i < n && !machine()->foreign; i++) {
		terms = (struct words){ .n = 0 };
		if (!names_core_pmu(pmus[i]) &&
		    sysfs_event(pmus[i], name.v[0], NULL, &terms) == 0)
			break;
	}
	if (i == n || machine()->foreign)
		return ABSENT;
	if (sysfs_parse(ev, m, box_stem(pmus[i]), &name) != 0)
		return -1;
	return modifiers_apply(m, w, 1);
}

/* What was typed as the name: the words up to the first modifier. */
static const char *
name_in(const struct words *w)
{
	struct modifiers	 scratch = { 0 };
	const char		*name = w->v[0], *why = xstrdup(failure());
	size_t			 i;

	for (i = 1; i < w->n && strlen(w->v[i]) > 2 &&
	    !qualifier_known(w->v[i]) &&
	    modifier_apply(&scratch, w->v[i]) == ABSENT; i++)
		name = xasprintf("%s.%s", name, w->v[i]);
	set_failure("%s", why);
	return name;
}

/* Every form without slashes.  The text is what was typed, or stands for it. */
static int
parse_plain(struct context *cx, const char *typed, const char *text)
{
	struct event		 ev = { .text = typed };
	struct modifiers	 m = { 0 };
	struct words		 w = { .n = 0 };
	const char		*pmu = NULL, *rest = strstr(text, "::"), *why;
	int			 rc;

	if (rest != NULL && libpfm_prefix(xstrndup(text, rest - text),
	    &pmu) == -1)
		return -1;
	if (words_split(&w, rest != NULL ? rest + 2 : text) == -1)
		return -1;
	if ((rc = kernel_parse(&ev, &m, &w)) == ABSENT)
		rc = core_parse(&ev, &m, pmu, &w);
	if (rc != ABSENT)
		return rc == 0 ? append(cx, &ev, &m) : -1;

	why = xstrdup(failure());
	if ((rc = parse_bare_sysfs(&ev, &m, &w)) != ABSENT)
		return rc == 0 ? append(cx, &ev, &m) : -1;
	if (w.n > 1 && text[strlen(w.v[0])] == ':' && rest == NULL) {
		if ((rc = parse_tracepoints(cx, text, &w)) != ABSENT)
			return rc;
		/* Tracepoints are in lower case, and are no modifiers. */
		if (*failure() != '\0' && strncmp(why, "unknown", 7) == 0 &&
		    islower((unsigned char)*text) &&
		    islower((unsigned char)*w.v[1]) && strlen(w.v[1]) > 3)
			why = xasprintf("%s, and %s", why, failure());
	}
	set_failure("%s", why);
	return name_unknown(name_in(&w));
}

static int
add_term(struct words *w, const char *term)
{
	if (word_value(term, "name") != NULL)
		return words_add(w, term);
	return words_split(w, strcasecmp(term, "any") == 0 ? "any=1" : term);
}

/* Split the terms after a slash.  Returns what follows them, or NULL. */
static const char *
split_terms(struct words *w, const char *s)
{
	char	*term, *to;
	bool	 quoted = false;

	for (to = term = xcalloc(strlen(s) + 1, 1); *s != '\0'; s++) {
		if (*s == '\'')
			quoted = !quoted;
		else if (quoted || (*s != ',' && *s != '/' &&
		    (*s != ' ' || (to != term && strchr(" ,/", s[1]) == NULL))))
			*to++ = *s;
		else if (*s == ' ')
			continue;
		else if (to == term && (*s == ',' || w->n > 0)) {
			set_failure("a term is missing beside a comma");
			return NULL;
		} else {
			if (to != term && add_term(w, term) == -1)
				return NULL;
			if (*s == '/')
				return s + 1;
			term = ++to;
		}
	}
	set_failure(quoted ? "a quote is not closed" :
	    "the closing slash is missing");
	return NULL;
}

/* pmu/terms/, or event/terms/. */
static int
parse_terms(struct event *ev, struct modifiers *m, const char *head,
    const struct words *terms)
{
	struct words	w = { .n = 0 };
	size_t		i;
	int		rc;

	if (names_core_pmu(head)) {
		if (terms->n == 0)
			return fail("nothing stands between the slashes");
		rc = core_parse(ev, m, head, terms);
		return rc == ABSENT ? name_unknown(name_in(terms)) : rc;
	}
	if (ev->nparts > 0)
		return fail("%.64s is not a core type of this CPU", head);
	if (terms->n > 0 && word_in(head, "software tool", ' ') &&
	    (rc = kernel_parse(ev, m, terms)) != ABSENT)
		return rc;
	if (words_split(&w, head) == -1)
		return -1;
	for (i = 0; i < terms->n; i++)
		if (words_add(&w, terms->v[i]) == -1)
			return -1;
	if ((rc = kernel_parse(ev, m, &w)) != ABSENT ||
	    (rc = sysfs_parse(ev, m, head, terms)) != ABSENT ||
	    (rc = core_parse(ev, m, NULL, &w)) != ABSENT)
		return rc;
	if (strncmp(failure(), "unknown", 7) == 0)
		set_failure("no PMU or event is named %.64s", head);
	return name_unknown(head);
}

/* The forms with slashes.  A plus joins the events of several core types. */
static int
parse_slashed(struct context *cx, const char *text)
{
	struct event		 ev = { .text = text };
	struct modifiers	 m = { 0 };
	struct words		 w;
	const char		*s, *head;

	for (s = text;; s++) {
		head = xstrndup(s, strcspn(s, "/"));
		w = (struct words){ .n = 0 };
		if (s[strlen(head)] == '\0' || (s != text &&
		    ev.kind != EVENT_CORE))
			return fail("a plus joins core types, as in "
			    "cpu_core/r3c/+cpu_atom/r3c/");
		if ((s = split_terms(&w, s + strlen(head) + 1)) == NULL ||
		    parse_terms(&ev, &m, head, &w) != 0)
			return -1;
		if (*s != '+')
			break;
	}
	w.n = 0;
	if (*s != '\0' && words_split(&w, s + (*s == ':' || *s == ',')) == -1)
		return -1;
	if (modifiers_apply(&m, &w, 0) == -1)
		return -1;
	return append(cx, &ev, &m);
}

static bool
is_breakpoint(const char *s)
{
	return strncasecmp(s, "mem:", 4) == 0;
}

/* The length of the event at s, with any of FreeBSD's qualifiers. */
static size_t
event_length(const char *s)
{
	size_t	n;
	bool	quoted = false, in_terms = false, slashes = !is_breakpoint(s);

	for (n = 0; s[n] != '\0'; n++) {
		if (in_terms && s[n] == '\'')
			quoted = !quoted;
		else if (!quoted && slashes && s[n] == '/')
			in_terms = !in_terms;
		else if (!in_terms && (s[n] == '{' || s[n] == '}' ||
		    (s[n] == ',' && !qualifier_after_comma(s + n + 1))))
			break;
	}
	return n;
}

/*
 * OpenBSD names some events by phrases such as "I/O cycles (clocks)".  Returns
 * the table's spelling of one, or NULL.
 */
static const char *
phrase_as_name(const char *text)
{
	const char	*slash = strchr(text, '/'), *s;
	char		*name, *to;

	if (strchr(text, ' ') == NULL || (slash != NULL ?
	    slash != strrchr(text, '/') && strchr(text, '=') != NULL :
	    strchr(text, '(') == NULL))
		return NULL;
	for (s = text, to = name = xstrdup(text); *s != '\0'; s++)
		if (*s != '(' && *s != ')' &&
		    (s == text || strncasecmp(s - 1, "I/O", 3) != 0))
			*to++ = *s == '/' ? '_' : *s;
	*to = '\0';
	return name;
}

/* The slashes of mem:0x1000:w/name=x/u stand for colons. */
static const char *
breakpoint_words(const char *text)
{
	char	*copy = xstrdup(text), *s = strstr(copy, "/name=");

	for (; s != NULL; s = strchr(s, '/'))
		*s = s[1] == '\0' ? '\0' : ':';
	return copy;
}

static int
parse_event(struct context *cx, const char *s, size_t n)
{
	const char	*text, *phrase;

	while (n > 0 && s[n - 1] == ' ')
		n--;
	if (n == 0)
		return fail("an event's name is missing from the list");
	if (n > EVENT_TEXT_MAX)
		return fail("%.32s...: an event has at most %d bytes", s,
		    EVENT_TEXT_MAX);
	text = xstrndup(s, n);
	if ((phrase = phrase_as_name(text)) != NULL &&
	    parse_plain(cx, text, phrase) == 0)
		return 0;
	if ((is_breakpoint(text) ?
	    parse_plain(cx, text, breakpoint_words(text)) :
	    strchr(text, '/') != NULL ? parse_slashed(cx, text) :
	    parse_plain(cx, text, text)) == 0)
		return 0;
	return fail("%.200s%s: %s", text, n > 200 ? "..." : "", failure());
}

static bool
is_slots(const struct event *ev)
{
	return ev->kind == EVENT_CORE && ev->parts->raw == CODE_SLOTS;
}

/*
 * Linux counts a share of slots only in a group that slots leads.  As perf
 * does, move slots to the front, or else join the group before.
 */
static int
follow_slots(struct event_list *list, size_t first, const char *text)
{
	struct event	*v = list->v, slots;
	size_t		 i = first;

	while (i < list->n && !is_slots(&v[i]))
		i++;
	if (i < list->n) {
		slots = v[i];
		memmove(&v[first + 1], &v[first], (i - first) * sizeof(*v));
		v[first] = slots;
		return 0;
	}
	for (i = first; i > 0 && v[i - 1].group == v[first - 1].group;)
		i--;
	if (!is_slots(&v[i]) || list->n > first + 1)
		return fail("%s: it is a share of slots, which must lead its "
		    "group: {slots,%s}", text, text);
	v[first].group = v[i].group;
	list->ngroups--;
	return 0;
}

/* Rules that hold between the events of the last group. */
static int
finish_group(struct event_list *list, size_t first)
{
	const struct event	*ev;
	const struct part	*p;
	bool			 core = false;

	for (ev = &list->v[first]; ev < list->v + list->n; ev++) {
		core |= ev->kind == EVENT_CORE;
		for (p = ev->parts; p < ev->parts + ev->nparts; p++)
			if (p->traits & PART_METRIC)
				return follow_slots(list, first, ev->text);
	}
	return core ? power_complete_group(&list->v[first], list->n - first) :
	    0;
}

/* {a,b}:modifiers.  Returns what follows, or NULL. */
static const char *
parse_group(struct context cx, const char *open)
{
	struct words	 w = { .n = 0 };
	const char	*s = open, *close = open;
	size_t		 n;

	do {
		close += 1 + strspn(close + 1, " ");
		close += event_length(close);
	} while (*close == ',');
	if (*close != '}') {
		set_failure(*close == '{' ? "%.64s: groups cannot be nested" :
		    "%.64s: the group is not closed", open);
		return NULL;
	}
	n = close[1] == ':' ? strcspn(close + 1, ",{}") : 0;
	if (n > 0 && (words_split(&w, xstrndup(close + 2, n - 1)) == -1 ||
	    modifiers_apply(&cx.group, &w, 0) == -1)) {
		set_failure("%.200s: %s", xstrndup(open, close + 1 + n - open),
		    failure());
		return NULL;
	}
	cx.grouped = true;
	cx.list->ngroups++;
	for (; s != close; s += event_length(s)) {
		s += 1 + strspn(s + 1, " ");
		if (parse_event(&cx, s, event_length(s)) == -1)
			return NULL;
	}
	return close + 1 + n;
}

/* perf lets a group have a name.  An event there has lost its comma. */
static size_t
group_name_length(const char *s)
{
	struct event_list	scratch = { 0 };
	size_t			n = strcspn(s, "{},:/");

	return n > 0 && s[n] == '{' &&
	    event_parse(&scratch, xstrndup(s, n), 0) == -1 ? n : 0;
}

static int
parse_list(struct context *cx, const char *s)
{
	const char	*item;
	size_t		 first;

	for (;; s++) {
		item = s += strspn(s, " ");
		first = cx->list->n;
		if (*(s += group_name_length(s)) == '{') {
			if ((s = parse_group(*cx, s)) == NULL)
				return -1;
		} else if (*(s += event_length(s)) == '{' || *s == '}')
			return fail("%.64s: a brace is out of place", item);
		else if (parse_event(cx, item, s - item) == -1)
			return -1;
		if (finish_group(cx->list, first) == -1)
			return -1;
		if (*(s += strspn(s, " ")) == '\0')
			return 0;
		if (*s != ',')
			return fail("%.64s: a comma must follow the group",
			    item);
	}
}

int
event_parse(struct event_list *list, const char *text, unsigned int mode)
{
	struct context	 cx = { .list = list, .mode = mode };
	size_t		 n = list->n;
	unsigned int	 ngroups = list->ngroups;
	char		*copy = xstrdup(text), *s;

	/* A list may come from a file, or be pasted over several lines. */
	for (s = copy; (s = strpbrk(s, "\t\r\n")) != NULL;)
		*s = ' ';
	if (parse_list(&cx, copy) == 0)
		return 0;
	list->n = n;
	list->ngroups = ngroups;
	return -1;
}
