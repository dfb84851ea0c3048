/* SPDX-License-Identifier: ISC */

/* From a name to a code of the CPU's own PMU, for each core type. */

#include <ctype.h>
#include <string.h>

#include "event_private.h"
#include "perf_abi.h"

#define ALIAS_DEPTH	8
#define LEAST_PERIOD	500		/* that oprofile allows */

/* The core type knows the name, but cannot count the event. */
#define UNFIT		2

/* The first n words as a name; false if no name is that long. */
static bool
join(char name[TABLE_NAME_SIZE], const struct words *w, size_t n)
{
	size_t	i, len, used = 0;

	for (i = 0; i < n; i++) {
		if (used + (len = strlen(w->v[i])) >= TABLE_NAME_SIZE)
			return false;
		memcpy(name + used, w->v[i], len);
		used += len;
		name[used++] = i + 1 < n ? '.' : '\0';
	}
	return true;
}

static void
take_entry(struct code *c)
{
	c->named = true;
	c->raw = c->entry.raw;
	c->extra = c->entry.extra;
	c->fixed_first = c->entry.fixed != 0;
	c->has_mask = strchr(c->entry.name, '.') != NULL;
	if (family_is(c->ct, FAMILY(P4))) {
		c->raw |= P4_ACTIVE;
		c->unit = c->entry.counters;
	}
}

static int
take_alias(struct code *c, const char *name, const char *text, int depth)
{
	if (depth == ALIAS_DEPTH)
		return fail("the table's aliases go round in a circle");
	if (code_from_text(c, text, depth + 1) != 0)
		return depth > 0 ? -1 :
		    fail("the table's %s is %s: %s", name, text, failure());
	/* The user may override what the alias says. */
	c->has_mask |= c->mask_said != 0;
	c->said = c->mask_said = 0;
	c->extra_said = c->bare_edge = false;
	return 0;
}

/* How many words, at most, name an event or an alias; it is left in name. */
static size_t
longest_name(struct code *c, const struct words *w, char *name)
{
	const struct coretype	*ct = c->ct;
	size_t			 n;

	for (n = ct->table != NULL ? w->n : 0; n > 0; n--)
		if (join(name, w, n) &&
		    (table_find(ct->table, ct->section, name, &c->entry) ||
		    table_alias(ct->table, ct->section, name) != NULL))
			break;
	return n;
}

static int
take_name(struct code *c, const char *name, int depth)
{
	const struct coretype	*ct = c->ct;

	if (!table_find(ct->table, ct->section, name, &c->entry))
		return take_alias(c, name,
		    table_alias(ct->table, ct->section, name), depth);
	take_entry(c);
	return 0;
}

/* A mask may follow modifiers in libpfm4, and a count in oprofile. */
static void
names_first(struct words *to, const struct words *w)
{
	struct modifiers	scratch = { 0 };
	struct words		later = { .n = 0 };
	size_t			i;

	to->dotted = w->dotted;
	for (to->n = i = 0; i < w->n; i++)
		if (isdigit((unsigned char)*w->v[i]) ? i > 0 :
		    qualifier_known(w->v[i]) ||
		    modifier_apply(&scratch, w->v[i]) != ABSENT)
			later.v[later.n++] = w->v[i];
		else
			to->v[to->n++] = w->v[i];
	for (i = 0; i < later.n; i++)
		to->v[to->n++] = later.v[i];
}

static bool
linux_may_have(const struct coretype *ct, const struct portable *p)
{
	if (p->type == -1 || family_is(ct, FAMILY(P5)))
		return false;
	if (ct->table == NULL ||
	    word_in(ct->table->name, "intel amd power arm64", ' '))
		return true;
	/* What our x86 tables leave out, Linux lacks or gives a wrong code. */
	if (ct->table->builtin && family_is(ct, FAMILIES_X86))
		return false;
	return ct->in_perf || p->type == ATTR_TYPE_CACHE;
}

static int
take_portable(struct code *c, const struct portable *p, int depth)
{
	const struct coretype	*ct = c->ct;
	const char		*text;

	if (ct->table != NULL &&
	    (text = table_alias(ct->table, ct->section, p->name)) != NULL)
		return take_alias(c, p->name, text, depth);
	if (!linux_may_have(ct, p))
		return fail("this CPU has no event for it; pctr -l lists those "
		    "that it has");
	c->generic = p;
	return 0;
}

/* rNNN as perf takes it, or 0xNNN as the hardware does. */
static int
take_number(struct code *c, const char *word)
{
	const struct layout	*l = layout_of(c->ct);
	uint64_t		 value;
	bool			 whole = strncasecmp(word, "0x", 2) == 0;
	const char		*digits = whole ? word : word + 1;

	if (!whole && *word != 'r' && *word != 'R')
		return ABSENT;
	if (parse_uint(digits, 16, UINT64_MAX, &value) == -1)
		return whole || (strlen(digits) > 16 &&
		    digits[strspn(digits, "0123456789abcdefABCDEF")] == '\0') ?
		    fail("a code is a hexadecimal number of at most 64 bits") :
		    ABSENT;
	if (!whole && family_is(c->ct, FAMILY(P4)))
		return p4_from_perf(c, value);
	if (whole)
		c->selector_mode = (value & l->user ? MODE_USER : 0) |
		    (value & l->kernel ? MODE_KERNEL : 0);
	c->raw = value & ~(l->user | l->kernel | l->ignored);
	if (!family_is(c->ct, FAMILY(P4)))
		return 0;
	if ((c->raw & P4_ACTIVE) == 0)
		c->raw |= P4_ACTIVE;
	return p4_find_unit(c);
}

static size_t
first_not_before(const struct coretype *ct, const char *name)
{
	struct table_event	e;
	size_t			low = 0, middle, high;

	for (high = ct->table->section[ct->section].nevents; low < high;) {
		middle = low + (high - low) / 2;
		table_event(ct->table, ct->section, middle, &e);
		if (table_namecmp(e.name, name) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static bool
gives_mask(const struct words *w)
{
	size_t	i;

	for (i = 1; i < w->n; i++)
		if (isdigit((unsigned char)*w->v[i]) ||
		    word_value(w->v[i], "umask mask unitmask") != NULL)
			return true;
	return false;
}

static int
lacks_mask(struct code *c, const char *stem, const char *what)
{
	/* No other kind of name is to be tried. */
	c->has_mask = true;
	return absent("%s has %s; 'pctr -l %s' lists them", stem, what, stem);
}

/*
 * perf's tables know L2_RQSTS.MISS but no L2_RQSTS.  Such a stem stands for its
 * code if a mask follows, and otherwise for the member that counts them all.
 */
static int
take_stem(struct code *c, const struct words *w)
{
	static const char *const	 totals[] = {
		"ANY_P", "THREAD_P", "CORE_P", "ANY", "ALL", "ALL_BRANCHES"
	};
	const struct coretype		*ct = c->ct;
	struct table_event		 e;
	char				 stem[TABLE_NAME_SIZE];
	size_t				 i, n = 0, len = strlen(w->v[0]);
	uint64_t			 select = layout_of(ct)->select;
	bool				 one_code = true;

	if (ct->table == NULL || len + 1 >= sizeof(stem))
		return ABSENT;
	for (i = first_not_before(ct, xasprintf("%s.", w->v[0]));
	    i < ct->table->section[ct->section].nevents; i++) {
		table_event(ct->table, ct->section, i, &e);
		snprintf(stem, sizeof(stem), "%.*s", (int)len, e.name);
		if (table_namecmp(stem, w->v[0]) != 0)
			break;
		if (e.name[len] != '.' || (e.counters == 0 && e.fixed != 0))
			continue;
		if (n++ == 0)
			c->entry = e;
		one_code &= ((e.raw ^ c->entry.raw) & select) == 0;
	}
	if (n == 0)
		return ABSENT;
	if (gives_mask(w)) {
		c->raw = c->entry.raw & select;
		return one_code ? 0 : fail("%s has several codes; name one of "
		    "'pctr -l %s'", w->v[0], w->v[0]);
	}
	/* In L2_LINES_IN.S, the S is a mask that this CPU lacks. */
	if (w->dotted)
		return lacks_mask(c, w->v[0], xasprintf("no mask %s", w->v[1]));
	/* Even an only member may be a small part, as EXE.AMX_BUSY is. */
	for (i = 0; i < nitems(totals); i++)
		if (table_find(ct->table, ct->section,
		    xasprintf("%s.%s", w->v[0], totals[i]), &e)) {
			c->entry = e;
			take_entry(c);
			return 0;
		}
	return lacks_mask(c, w->v[0], xasprintf("no default mask, and needs "
	    "one as in %s", c->entry.name));
}

/* FreeBSD may put the class in front of a name.  Returns the rest, or NULL. */
static const char *
without_class(struct code *c, const char *word)
{
	static const struct {
		const char	*prefix;
		unsigned int	 families;
	} classes[] = {
		{ "iap", FAMILY(INTEL) }, { "iaf", FAMILY(INTEL) },
		{ "p4", FAMILY(P4) }, { "p5", FAMILY(P5) },
		{ "p6", FAMILY(P6) }, { "k7", FAMILY(AMD) },
		{ "k8", FAMILY(AMD) }
	};
	size_t	i, n = strcspn(word, "-_");

	for (i = 0; word[n] != '\0' && i < nitems(classes); i++)
		if (strlen(classes[i].prefix) == n &&
		    strncasecmp(word, classes[i].prefix, n) == 0 &&
		    family_is(c->ct, classes[i].families))
			return word + n + 1;
	return NULL;
}

/* Names that Linux gives to this PMU's events, such as slots. */
static int
take_sysfs_name(struct code *c, const char *name)
{
	const struct coretype		*ct = c->ct;
	struct event			 scaled = { 0 };
	struct words			 terms = { .n = 0 };
	size_t				 i;
	int				 rc;

	if (ct->in_perf) {
		if ((rc = sysfs_event(ct->name, name, &scaled, &terms)) != 0)
			return rc;
		c->scale = scaled.scale;
		c->fixed_first = true;
		rc = qualifiers_apply(c, &terms, 0);
		c->said = c->mask_said = 0;
		return rc;
	}
	/* Without Linux to ask: they come with the fixed counter for slots. */
	if (!family_is(ct, FAMILY(INTEL)) ||
	    (ct->pmu.pp_counters & BIT(ct->pmu.pp_ngeneral + 3)) == 0)
		return ABSENT;
	if (strcasecmp(name, "slots") == 0)
		c->raw = CODE_SLOTS;
	for (i = 0; i < nitems(metric_names); i++)
		if (table_namecmp(name, metric_names[i]) == 0)
			c->raw = CODE_METRICS + (i << 8);
	return c->raw != 0 ? 0 : ABSENT;
}

/* The first word, when it is no name in the table. */
static int
take_other(struct code *c, const struct words *w, int depth)
{
	const struct portable	*p;
	int			 rc;

	if ((p = portable_find(w->v[0])) != NULL)
		return take_portable(c, p, depth);
	if ((rc = take_number(c, w->v[0])) != ABSENT ||
	    (rc = take_stem(c, w)) != ABSENT || c->has_mask)
		return rc;
	if (w->dotted)
		return absent("unknown event");
	if ((rc = portable_cache(w->v[0], &p)) != ABSENT)
		return rc == 0 ? take_portable(c, p, depth) : -1;
	if ((rc = take_sysfs_name(c, w->v[0])) != ABSENT)
		return rc;
	return absent("unknown event");
}

static bool
gives_code(const struct words *w)
{
	size_t	i;

	for (i = 0; i < w->n; i++)
		if (word_value(w->v[i], "event config pmcxsel") != NULL)
			return true;
	return false;
}

/*
 * Drop the sampling period from oprofile's name:period[:mask].  It is known by
 * being too large for a mask, or by the mask in hexadecimal that follows it.
 */
static void
drop_period(const struct code *c, struct words *w, size_t i)
{
	uint64_t	bits = layout_of(c->ct)->umask, value;

	while (i < w->n && !isdigit((unsigned char)*w->v[i]))
		i++;
	if (i == w->n || strpbrk(w->v[i], "xX") != NULL ||
	    parse_uint(w->v[i], 10, UINT64_MAX, &value) == -1 ||
	    value < LEAST_PERIOD || (value <= field_get(bits, bits) &&
	    (i + 1 == w->n || strncasecmp(w->v[i + 1], "0x", 2) != 0)))
		return;
	memmove(&w->v[i], &w->v[i + 1], (--w->n - i) * sizeof(*w->v));
}

int
code_resolve(struct code *c, const struct words *typed, int depth)
{
	struct words	 w = *typed, sorted;
	char		 name[TABLE_NAME_SIZE], other[TABLE_NAME_SIZE];
	const char	*rest;
	size_t		 n, m;
	int		 rc;

	libpfm_offcore(c, &w);
	if ((n = longest_name(c, &w, name)) < w.n && w.n > 1) {
		names_first(&sorted, &w);
		if ((m = longest_name(c, &sorted, other)) > n ||
		    (n == 0 && sorted.v[0] != w.v[0])) {
			memcpy(name, other, sizeof(name));
			n = m;
			w = sorted;
		}
	}
	drop_period(c, &w, n > 0 ? n : 1);
	if (n > 0)
		rc = take_name(c, name, depth);
	else if (strchr(w.v[0], '=') != NULL || qualifier_known(w.v[0]))
		rc = gives_code(&w) ? 0 : absent("unknown event: "
		    "neither a name nor event= comes before its qualifiers");
	else if ((rest = without_class(c, w.v[0])) != NULL) {
		w.v[0] = rest;
		return code_resolve(c, &w, depth);
	} else {
		rc = take_other(c, &w, depth);
		n = 1;
	}
	return rc != 0 ? rc : qualifiers_apply(c, &w, n);
}

int
code_from_text(struct code *c, const char *text, int depth)
{
	struct words	w = { .n = 0 };

	return words_split(&w, text) == -1 ? -1 : code_resolve(c, &w, depth);
}

bool
core_pmu_is(const struct coretype *ct, const char *name)
{
	if (strcasecmp(name, "cpu") == 0 || pmu_matches(ct->name, name))
		return true;
	/* With one core type, its PMU has whatever name Linux might give it. */
	return machine()->ntypes == 1 && ct->table != NULL &&
	    (pmu_matches(ct->table->section[ct->section].name, name) ||
	    (family_is(ct, FAMILY(ARM)) && strncasecmp(name, "armv", 4) == 0 &&
	    (!ct->in_perf || strncasecmp(name, "armv8_pmuv3", 11) == 0)));
}

static int
add_type(struct event *ev, struct modifiers *m, const struct coretype *ct,
    const struct words *w)
{
	struct code	c = { .ct = ct };
	size_t		i;
	int		rc;

	for (i = 0; i < ev->nparts; i++)
		if (&machine()->type[ev->parts[i].coretype] == ct)
			return fail("%s is given twice", ct->name);
	if ((rc = code_resolve(&c, w, 0)) != 0)
		return rc;
	if (c.selector_mode != 0 && ((c.selector_mode & c.mods.off) ||
	    (c.mods.on != 0 && c.mods.on != c.selector_mode)))
		return fail("the selector's mode bits contradict its "
		    "modifiers; the rNNN form has none");
	if (ev->nparts > 0 && ev->scale != c.scale)
		return fail("its core types count in different units; "
		    "name one");
	/* A name that means the same everywhere must count everywhere. */
	if ((rc = code_add_parts(ev, &c)) != 0)
		return rc == -1 || portable_find(w->v[0]) != NULL ? -1 : UNFIT;
	ev->scale = c.scale;
	m->on |= c.mods.on | c.selector_mode;
	m->off |= c.mods.off;
	m->flags |= c.mods.flags;
	if (c.mods.label != NULL)
		m->label = c.mods.label;
	return 0;
}

/* Add a part for each core type that has the event, or for the one named. */
int
core_parse(struct event *ev, struct modifiers *m, const char *pmu,
    const struct words *w)
{
	const struct machine	*cpu = machine();
	const struct coretype	*ct;
	const char		*why = "unknown event";
	size_t			 before = ev->nparts;
	int			 rc;
	bool			 unfit = false;

	for (ct = cpu->type; ct < cpu->type + cpu->ntypes; ct++) {
		if (pmu != NULL && !core_pmu_is(ct, pmu))
			continue;
		if ((rc = add_type(ev, m, ct, w)) == -1)
			return cpu->ntypes == 1 ? -1 :
			    fail("on %s, %s", ct->name, failure());
		if (rc != 0 && !unfit &&
		    strcmp(failure(), "unknown event") != 0)
			why = xstrdup(failure());
		unfit |= rc == UNFIT;
		/* A share of slots covers the same cores as slots does. */
		if (rc == 0 &&
		    (ev->parts[ev->nparts - 1].traits & PART_METRIC)) {
			ev->parts[before] = ev->parts[ev->nparts - 1];
			ev->nparts = before + 1;
			break;
		}
	}
	ev->kind = EVENT_CORE;
	if (ev->nparts > before)
		return 0;
	set_failure("%s", why);
	return unfit ? -1 : ABSENT;
}
