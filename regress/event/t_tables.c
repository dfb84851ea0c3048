/* SPDX-License-Identifier: ISC */

/* Every event, mask and alias of every table. */

#include "common.h"

static struct event *
parse_on(const struct coretype *ct, const char *text)
{
	struct event_list	list = { 0 };

	if (event_parse(&list, xasprintf("%s/%s/", ct->name, text), 0) == -1)
		return NULL;
	return list.v;
}

static const struct part *
own_part(const struct event *ev)
{
	return &ev->parts[ev->parts->aux];
}

/* Events that are listed, but that it would be wrong to count. */
static bool
may_be_refused(const struct table *t, const struct table_event *e)
{
	if (e->flags & TF_SAMPLED)
		return strstr(failure(), "sampling") != NULL;
	if (e->msr[0] != 0 && e->extra == 0)
		return strstr(failure(), "second register") != NULL;
	if (e->flags & TF_NEEDS_MASK)
		return strstr(failure(), "needs a mask") != NULL;
	if (t->family == FAMILY_POWER8)
		return strstr(failure(), "only the hypervisor") != NULL;
	return t->family == FAMILY_ARM && (e->raw == 0 || e->raw == 0x1e);
}

/* What the driver would hand back must be the same event. */
static void
check_slot(struct event *ev)
{
	struct event_list	list = { .v = ev, .n = 1, .ngroups = 1 };
	struct event_list	back = { 0 };
	struct pctr_slot	slot = { .pt_nsel = (uint32_t)ev->nparts };
	size_t			i;

	ATF_REQUIRE_MSG(plan_place(&list, 0) == 0, "%s", failure());
	if (ev->flags & EF_PERF_ONLY)
		return;
	for (i = 0; i < ev->nparts; i++)
		slot.pt_sel[i] = ev->parts[i].sel;
	event_from_slot(&back, &slot);
	ATF_CHECK_MSG(back.v->parts->name != NULL, "%s", ev->text);
	snprintf(slot.pt_label, sizeof(slot.pt_label), "%s", ev->parts->name);
	event_from_slot(&back, &slot);
	/* Codes that the placement changed may come back as their twins. */
	if (ev->parts->msr[0] == 0 && ev->parts->raw != 0x100)
		ATF_CHECK_STREQ(event_summary(ev), event_summary(&back.v[1]));
	ATF_CHECK_STREQ_MSG(event_canonical(ev), event_canonical(back.v),
	    "%s %s", machine()->type->table->name, ev->text);
}

static void
check_event(const struct coretype *ct, const struct table_event *e)
{
	const struct table	*t = ct->table;
	const struct part	*p, *q;
	struct event		*ev, *by_code, *by_name;

	if ((ev = parse_on(ct, e->name)) == NULL) {
		ATF_CHECK_MSG(may_be_refused(t, e), "%s: %s", t->name,
		    failure());
		return;
	}
	p = own_part(ev);
	ATF_CHECK_MSG((e->flags & TF_SAMPLED) == 0 && p->extra == e->extra &&
	    p->raw == (e->raw | (t->family == FAMILY_P4 ? 0x30000 : 0)),
	    "%s %s", t->name, e->name);
	by_code = event_of(event_canonical(ev));
	q = own_part(by_code);
	ATF_CHECK_MSG(by_code->nparts == ev->nparts && q->extra == p->extra,
	    "%s %s", t->name, e->name);
	/* A code does not say which event tags for it, or on which counter. */
	if (t->family == FAMILY_P5 && e->counters < 3)
		ATF_CHECK_STREQ(e->name, q->name);
	else if (t->family != FAMILY_P4 || ev->nparts == 1) {
		q = own_part(parse_on(ct, xasprintf("config=%#" PRIx64
		    ",config1=%#" PRIx64, p->config, p->config1)));
		ATF_REQUIRE_MSG(q->name != NULL, "%s %s", t->name, e->name);
		ATF_REQUIRE_MSG((by_name = parse_on(ct, q->name)) != NULL, "%s",
		    failure());
		ATF_CHECK_STREQ_MSG(event_canonical(ev),
		    event_canonical(by_name), "%s: %s comes back as %s",
		    t->name, e->name, q->name);
	}
	check_slot(ev);
}

static void
check_masks(const struct coretype *ct, const struct table_event *e)
{
	struct table_mask	 m;
	const struct event	*ev;
	size_t			 i;

	for (i = 0; i < e->nmasks; i++) {
		table_mask(ct->table, ct->section, e, i, &m);
		ev = parse_on(ct, xasprintf("%s:%.*s", e->name,
		    (int)strcspn(m.name, ","), m.name));
		ATF_CHECK_MSG(ev != NULL &&
		    (ev->parts->raw >> (ct->table->family == FAMILY_P4 ?
		    41 : 8) & m.value) == m.value, "%s %s:%s: %s",
		    ct->table->name, e->name, m.name, failure());
	}
}

static void
check_entries(const struct coretype *ct, size_t *n)
{
	struct table_event	e;
	uint64_t		mark = xmark();
	size_t			i;

	for (i = 0; i < ct->table->section[ct->section].nevents; i++, ++*n) {
		table_event(ct->table, ct->section, i, &e);
		check_event(ct, &e);
		check_masks(ct, &e);
		xfree_since(mark);
	}
}

static void
check_aliases(const struct coretype *ct, size_t *n)
{
	const char	*name;
	size_t		 i;

	for (i = 0; (name = table_alias_at(ct->table, ct->section, i)) != NULL;
	    i++, ++*n)
		ATF_CHECK_MSG(parse_on(ct, name) != NULL ||
		    strstr(failure(), "is sampling") != NULL, "%s: %s",
		    ct->table->name, failure());
}

/* Where Intel's architecture fixes the code, a portable name has it. */
static void
check_architectural(const struct coretype *ct, size_t *n)
{
	static const struct {
		const char	*name;
		uint64_t	 raw;
	} *v, names[] = {
		{ "cycles", 0x3c }, { "instructions", 0xc0 },
		{ "branches", 0xc4 }, { "branch-loads", 0xc4 },
		{ "cache-references", 0x4f2e }, { "cache-misses", 0x412e }
	};
	const struct event	*ev;

	if (ct->table->family != FAMILY_INTEL ||
	    strcmp(ct->table->name, "intel") == 0)
		return;
	EACH(v, names) {
		ev = parse_on(ct, v->name);
		ATF_CHECK_MSG(ev != NULL && ev->parts->raw == v->raw, "%s %s",
		    ct->table->name, v->name);
	}
	++*n;
}

static size_t
each_core_type(void (*check)(const struct coretype *, size_t *))
{
	struct table	t;
	size_t		i, n = 0;
	unsigned int	k;

	event_suggests = false;
	for (i = 0; table_at(i, &t); i++) {
		use(t.name);
		for (k = 0; k < machine()->ntypes; k++)
			check(&machine()->type[k], &n);
	}
	return n;
}

TEST(name_to_code_to_name)
{
	ATF_CHECK(each_core_type(check_entries) > 25000);
}

TEST(aliases_resolve)
{
	ATF_CHECK(each_core_type(check_aliases) > 1000);
}

TEST(architectural_names)
{
	ATF_CHECK(each_core_type(check_architectural) > 45);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, architectural_names);
	ATF_TP_ADD_TC(tp, name_to_code_to_name);
	ATF_TP_ADD_TC(tp, aliases_resolve);
	return atf_no_error();
}
