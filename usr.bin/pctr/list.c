/* SPDX-License-Identifier: ISC */

/* pctr -l and -L. */

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

#include "event_private.h"
#include "list.h"
#include "perf_abi.h"
#include "set.h"

#define WIDTH		76
#define INDENT		"      "

struct listing {
	struct output	*o;
	struct words	 pattern;	/* folded; a text must have them all */
	bool		 wild;		/* they are shell patterns */
	const char	*heading;	/* to print before the next event */
	size_t		 n;
};

/* One event.  Only the name is needed. */
struct item {
	const char	*name, *description, *pmu, *kind;
	bool		 has_raw, sampled;
	uint64_t	 raw, extra;
};

static int
fold(int c)
{
	if (c >= 'A' && c <= 'Z')
		return c - 'A' + 'a';
	return c == ' ' || c == '-' || c == '.' || c == ':' ? '_' : c;
}

/* Patterns match as names do. */
static bool
matches(const struct listing *l, const char *text)
{
	char	folded[TABLE_TEXT_SIZE];
	size_t	i;

	if (l->pattern.n == 0)
		return true;
	for (i = 0; i < sizeof(folded) - 1 && text[i] != '\0'; i++)
		folded[i] = (char)fold(text[i]);
	folded[i] = '\0';
	for (i = 0; i < l->pattern.n; i++)
		if (l->wild ? fnmatch(l->pattern.v[i], folded, 0) != 0 :
		    strstr(folded, l->pattern.v[i]) == NULL)
			return false;
	return true;
}

static void
put_description(FILE *fp, const char *s)
{
	char	line[WIDTH + 1];
	size_t	n, room = WIDTH - strlen(INDENT);

	for (; *s != '\0'; s += n + (s[n] == ' ')) {
		if ((n = strnlen(s, room + 1)) > room) {
			for (n = room; n > 0 && s[n] != ' ';)
				n--;
			if (n == 0)
				n = room;
		}
		memcpy(line, s, n);
		line[n] = '\0';
		fputs(INDENT, fp);
		put_text(fp, line);
		putc('\n', fp);
	}
}

/* Count the item.  True if it is for the caller to print as text. */
static bool
put_row(struct listing *l, const struct item *it)
{
	const struct cell	cells[] = {
		STRING_CELL("event", it->name),
		HEX_CELL("raw", it->has_raw, it->raw),
		STRING_CELL("description", it->description),
		HEX_CELL("extra", it->extra != 0, it->extra),
		STRING_CELL("kind", it->sampled ? "sampled" : it->kind),
		STRING_CELL("pmu", it->pmu),
	};

	if (l->o->format != FORMAT_TEXT)
		output_row(l->o, cells, nitems(cells));
	else if (l->heading != NULL)
		fprintf(l->o->fp, "%s%s:\n", l->n > 0 ? "\n" : "", l->heading);
	l->heading = NULL;
	l->n++;
	return l->o->format == FORMAT_TEXT;
}

/* An event that is not the table's; it may have synonyms or a target. */
static void
put_named(struct listing *l, const struct item *it, const char *synonyms,
    const char *target)
{
	FILE	*fp = l->o->fp;

	if (!put_row(l, it))
		return;
	put_text(fp, it->name);
	if (*synonyms != '\0')
		fprintf(fp, "  (or %s)", synonyms);
	if (target != NULL) {
		fputs("  = ", fp);
		put_text(fp, target);
	}
	putc('\n', fp);
	if (it->description != NULL)
		put_description(fp, it->description);
}

static void
put_counter_tag(FILE *fp, const struct coretype *ct,
    const struct table_event *e)
{
	uint32_t	all = general_counters(ct), some = e->counters & all;
	uint64_t	mark;

	if (family_is(ct, FAMILIES_POWER)) {
		all = 0xf;
		some = power_counters(e->raw);
	} else if (some == 0)
		some = (uint32_t)((uint64_t)e->fixed << ct->pmu.pp_ngeneral);
	if (some == all || some == 0)
		return;
	mark = xmark();
	fprintf(fp, "  (ctr%s only)", strchr(counters_format(some), ' ') + 1);
	xfree_since(mark);
}

static void
put_tags(FILE *fp, const struct coretype *ct, const struct table_event *e)
{
	static const struct {
		uint32_t	 flag;
		const char	*tag;
	} tags[] = {
		{ TF_MESI, "  (MESI)" }, { TF_AGENT, "  (A)" },
		{ TF_CORE, "  (core=)" }, { TF_PREFETCH, "  (prefetch=)" },
		{ TF_SNOOPRESPONSE, "  (snoopresponse=)" },
		{ TF_SNOOPTYPE, "  (snooptype=)" }, { 0, NULL },
		{ TF_NEEDS_MASK, "  (needs unit mask)" },
		{ TF_ALONE, "  (alone)" }, { TF_SHARED, "  (shared)" },
		{ TF_SAMPLED, "  (sampling only)" },
	};
	uint64_t	umask = field_get(e->raw, layout_of(ct)->umask);
	size_t		i;

	for (i = 0; i < nitems(tags); i++)
		if (tags[i].tag == NULL)
			put_counter_tag(fp, ct, e);
		else if (e->flags & tags[i].flag)
			fputs(tags[i].tag, fp);
	if (umask != 0)
		fprintf(fp, "  (mask %02" PRIx64 ")", umask);
	if (family_is(ct, FAMILIES_SELECTOR) && (e->raw & SEL_FILTERS))
		fprintf(fp, "  (cmask=%" PRIu64 "%s%s)",
		    field_get(e->raw, SEL_CMASK), e->raw & PCTR_I ? ",inv" : "",
		    e->raw & PCTR_E ? ",edge" : "");
	if (family_is(ct, FAMILY(INTEL)) && (e->raw & SEL_ANYTHREAD))
		fputs("  (any thread)", fp);
	if (e->extra != 0)
		fprintf(fp, "  (extra %" PRIx64 ")", e->extra);
	if (e->errata != NULL) {
		fputs("  (errata ", fp);
		put_text(fp, e->errata);
		putc(')', fp);
	}
}

static bool
mask_matches(const struct listing *l, const struct table_mask *m)
{
	return matches(l, m->name) ||
	    (m->description != NULL && matches(l, m->description));
}

static uint64_t
raw_for_perf(const struct coretype *ct, const struct table_event *e,
    uint64_t raw, uint64_t extra)
{
	return family_is(ct, FAMILY(P4)) ?
	    p4_for_perf(raw | P4_ACTIVE, extra, e->linux_index) : raw;
}

static void
put_mask(struct listing *l, const struct coretype *ct,
    const struct table_event *e, const struct table_mask *m)
{
	struct item	it = { .description = m->description, .pmu = ct->name,
			    .kind = "mask", .has_raw = true };
	uint64_t	bits = layout_of(ct)->umask;
	char		line[2 * TABLE_NAME_SIZE + TABLE_TEXT_SIZE];
	int		n = (int)strcspn(m->name, ",");

	if (l->o->format == FORMAT_TEXT) {
		snprintf(line, sizeof(line),
		    ":%.*s (%02" PRIx32 ") %s", n, m->name, m->value,
		    m->description != NULL ? m->description : "");
		put_description(l->o->fp, line);
		return;
	}
	snprintf(line, sizeof(line), "%s:%.*s", e->name, n, m->name);
	it.name = line;
	it.extra = m->extra != 0 ? m->extra : e->extra;
	it.raw = raw_for_perf(ct, e, field_set(e->raw, bits,
	    (field_get(e->raw, bits) & ~m->field) | m->value), it.extra);
	put_row(l, &it);
}

static void
list_entry(struct listing *l, const struct coretype *ct,
    const struct table_event *e)
{
	struct table_mask	m;
	char			text[TABLE_TEXT_SIZE];
	struct item		it = { .name = e->name, .description = text,
	    .pmu = ct->name, .kind = "table", .has_raw = true,
	    .extra = e->extra, .sampled = (e->flags & TF_SAMPLED) != 0 };
	size_t			i;
	bool			all, some = false;

	table_describe(ct->table, ct->section, e, text);
	all = matches(l, e->name) || matches(l, text);
	for (i = 0; !all && !some && i < e->nmasks; i++) {
		table_mask(ct->table, ct->section, e, i, &m);
		some = mask_matches(l, &m);
	}
	if (!all && !some)
		return;
	it.raw = raw_for_perf(ct, e, e->raw, e->extra);
	if ((all || l->o->format == FORMAT_TEXT) && put_row(l, &it)) {
		fprintf(l->o->fp, "%02" PRIx64 "  %s",
		    field_get(e->raw, family_is(ct, FAMILY(P4)) ?
		    P4_EVENT : layout_of(ct)->select), e->name);
		put_tags(l->o->fp, ct, e);
		putc('\n', l->o->fp);
		put_description(l->o->fp, text);
	}
	for (i = 0; i < e->nmasks; i++) {
		table_mask(ct->table, ct->section, e, i, &m);
		if (all || mask_matches(l, &m))
			put_mask(l, ct, e, &m);
	}
}

static void
list_table(struct listing *l, const struct coretype *ct)
{
	struct table_event	e;
	size_t			i;

	l->heading = machine()->ntypes > 1 ? ct->name : NULL;
	for (i = 0; i < ct->table->section[ct->section].nevents; i++) {
		table_event(ct->table, ct->section, i, &e);
		list_entry(l, ct, &e);
	}
}

/* Other tools' names are many, so only a search brings them up. */
static void
list_aliases(struct listing *l, const struct coretype *ct, bool portable_too)
{
	struct item	 it = { .pmu = ct->name, .kind = "alias" };
	struct code	 c;
	char		 text[TABLE_TEXT_SIZE];
	size_t		 i;

	for (i = 0;
	    (it.name = table_alias_at(ct->table, ct->section, i)) != NULL;
	    i++) {
		c = (struct code){ .ct = ct };
		if (!matches(l, it.name) ||
		    (!portable_too && portable_find(it.name) != NULL) ||
		    code_from_text(&c, it.name, 0) != 0 || !c.named)
			continue;
		table_describe(ct->table, ct->section, &c.entry, text);
		it.description = text;
		it.has_raw = true;
		it.raw = raw_for_perf(ct, &c.entry, c.raw, it.extra = c.extra);
		put_named(l, &it, "",
		    table_alias(ct->table, ct->section, it.name));
	}
}

static void
list_portable(struct listing *l)
{
	const struct portable	*p;
	const struct part	*part;
	struct event_list	 one;
	struct item		 it = { .kind = "portable" };

	l->heading = "Portable names";
	for (p = portables; p->name != NULL; p++) {
		one = (struct event_list){ 0 };
		if ((!matches(l, p->name) && !matches(l, p->synonyms) &&
		    !matches(l, p->description)) ||
		    event_parse(&one, p->name, 0) == -1)
			continue;
		for (part = one.v->parts; part->aux;)
			part++;
		it.name = p->name;
		it.description = p->description;
		it.has_raw = (part->traits & PART_GENERIC) == 0;
		it.raw = part->config;
		it.extra = part->extra;
		put_named(l, &it, p->synonyms, it.has_raw ? part->name :
		    "Linux's choice, if it has one");
	}
}

static void
list_kernel(struct listing *l)
{
	const struct kernel_event	*k;
	struct item			 it = { .kind = "kernel" };

	l->heading = "Kernel events";
	for (k = kernel_events; k->name != NULL; k++) {
		it.name = k->name;
		it.description = k->description;
		if (matches(l, k->name) || matches(l, k->synonym) ||
		    matches(l, k->description))
			put_named(l, &it, k->synonym, NULL);
	}
}

static void
list_pmu(struct listing *l, const char *pmu, const char *stem)
{
	struct item	  it = { .kind = "sysfs", .pmu = stem };
	char		**names, terms[TABLE_TEXT_SIZE];
	size_t		  i, n;

	n = sysfs_names(xasprintf(SYSFS_PMU "/%s/events", pmu), &names);
	for (i = 0; i < n; i++) {
		it.name = xasprintf("%s/%s/", stem, names[i]);
		if (!sysfs_is_event(names[i]) || (!matches(l, it.name) &&
		    !matches(l, xasprintf("%s/", pmu))) ||
		    read_value(terms, sizeof(terms), SYSFS_PMU "/%s/events/%s",
		    pmu, names[i]) == -1)
			continue;
		it.description = xasprintf("Linux's name for %s", terms);
		put_named(l, &it, "", NULL);
	}
}

/* The boxes of one PMU are listed once. */
static void
list_sysfs(struct listing *l)
{
	char		**pmus;
	const char	 *stem, *last = "";
	size_t		  i, n = sysfs_pmus("*", &pmus);

	l->heading = "Events of Linux's PMUs";
	for (i = 0; i < n; i++, last = stem) {
		stem = names_core_pmu(pmus[i]) ? pmus[i] : box_stem(pmus[i]);
		if (strcmp(stem, last) != 0)
			list_pmu(l, pmus[i], stem);
	}
}

/* There are thousands, so the pattern must be system:start. */
static void
list_tracepoints(struct listing *l, const char *pattern)
{
	struct item	  it = { .kind = "tracepoint" };
	struct words	  w = { .n = 2 };
	char		**names = NULL;
	size_t		  i, n = 0, colon = strcspn(pattern, ":");

	if (pattern[colon] == '\0' || strchr(pattern, '/') != NULL)
		return;
	w.v[0] = colon > 0 ? xstrndup(pattern, colon) : "*";
	w.v[1] = xasprintf("%s*", pattern + colon + 1);
	tracepoints_find(&w, &names, &n);
	l->heading = "Tracepoints";
	for (i = 0; i < n; i++) {
		it.name = names[i];
		put_named(l, &it, "", NULL);
	}
}

static int
take_pattern(struct listing *l, const char *pattern)
{
	char	*rest = xstrdup(pattern), *word, *s;

	l->wild = strpbrk(pattern, "*?") != NULL;
	while ((word = strsep(&rest, l->wild ? "" : " ")) != NULL) {
		for (s = word; *s != '\0'; s++)
			*s = (char)fold(*s);
		if (words_add(&l->pattern, word) == -1)
			return fail("a pattern has at most %d words",
			    WORDS_MAX);
	}
	return 0;
}

int
list_events(struct output *o, const char *pattern, bool only_table)
{
	const struct machine	*m = machine();
	const struct coretype	*ct, *end = m->type + m->ntypes;
	struct listing		 l = { .o = o };

	if (pattern != NULL && take_pattern(&l, pattern) == -1)
		return -1;
	for (ct = m->type; ct < end; ct++)
		if (ct->table != NULL)
			list_table(&l, ct);
	l.heading = "Other names";
	for (ct = m->type; pattern != NULL && ct < end; ct++)
		if (ct->table != NULL)
			list_aliases(&l, ct, only_table);
	if (!only_table) {
		list_portable(&l);
		list_kernel(&l);
		list_sysfs(&l);
		if (pattern != NULL)
			list_tracepoints(&l, pattern);
	}
	if (l.n == 0 && pattern != NULL)
		return fail("no event matches '%.64s'; try a part of a word",
		    pattern);
	return 0;
}

static void
put_title(struct output *o, const char *kind, const char *name,
    const char *title)
{
	const struct cell	cells[] = {
		STRING_CELL("kind", kind), STRING_CELL("name", name),
		STRING_CELL("description", title)
	};

	if (o->format == FORMAT_TEXT)
		fprintf(o->fp, "  %-18s %s\n", name, title);
	else
		output_row(o, cells, nitems(cells));
}

void
list_tables(struct output *o)
{
	struct table	 t;
	const char	*name, *title;
	size_t		 i;

	if (o->format == FORMAT_TEXT)
		fputs("Tables, for -T:\n", o->fp);
	for (i = 0; table_at(i, &t); i++)
		put_title(o, "table", t.name, t.title);
	if (o->format == FORMAT_TEXT)
		fputs("\nSets, for -g:\n", o->fp);
	for (i = 0; (name = set_builtin(i, &title)) != NULL; i++)
		put_title(o, "set", name, title);
}
