/* SPDX-License-Identifier: ISC */

/*
 * libpfm4 encodes events from tables of its own.  Every name that either side
 * lists goes to both, and the codes must agree unless differences.txt says why
 * they do not.
 */

#include <atf-c.h>
#include <inttypes.h>
#include <perfmon/pfmlib.h>
#include <stdlib.h>
#include <string.h>

#include "differences.h"
#include "event.h"
#include "machine.h"

/* The bits of libpfm4's codes that choose a mode or start the counter. */
#define X86_CONTROL	0x00530000ULL
#define P4_CONTROL	0x0000000f00001000ULL
#define ARM_CONTROL	0xf8000000ULL

struct comparison {
	const struct table	*table;
	const char		*pmu;
	struct differences	 known;
	unsigned int		 compared, unexplained;
};

static bool
our_encoding(const struct table *table, const char *name, struct encoding *e)
{
	struct event_list	 list = { 0 };
	struct table_event	 te;
	const struct part	*part;

	if (event_parse(&list, name, 0) == 0) {
		for (part = list.v[0].parts; part->aux; part++)
			continue;
		*e = (struct encoding){ part->raw, part->config1 };
		return list.v[0].kind == EVENT_CORE;
	}
	/* Refused, but its code can still be checked. */
	if (!table_find(table, 0, name, &te) || !(te.flags & TF_SAMPLED))
		return false;
	*e = (struct encoding){ te.raw, te.extra };
	return true;
}

static bool
their_encoding(const struct comparison *c, const char *name, struct encoding *e)
{
	uint64_t		codes[8] = { 0 };
	pfm_pmu_encode_arg_t	arg = {
		.codes = codes, .count = nitems(codes)
	};

	if (pfm_get_os_event_encoding(xasprintf("%s::%s", c->pmu, name),
	    PFM_PLM0 | PFM_PLM3, PFM_OS_NONE, &arg) != PFM_SUCCESS)
		return false;
	*e = (struct encoding){ codes[0], 0 };
	if (c->table->family == FAMILY_P4)
		e->raw = (codes[0] << 32 | codes[1]) & ~P4_CONTROL;
	else if (c->table->family == FAMILY_ARM)
		e->raw &= ~ARM_CONTROL;
	else if (c->table->family <= FAMILY_AMD)
		*e = (struct encoding){ codes[0] & ~X86_CONTROL, codes[1] };
	return true;
}

static void
compare(struct comparison *c, const char *our_name, const char *their_name)
{
	struct encoding	ours, theirs, bits;

	if (!their_encoding(c, their_name, &theirs) ||
	    !our_encoding(c->table, our_name, &ours))
		return;
	c->compared++;
	bits.raw = ours.raw ^ theirs.raw;
	bits.extra = ours.extra ^ theirs.extra;
	if ((bits.raw | bits.extra) == 0 ||
	    differences_allow(&c->known, our_name, bits))
		return;
	c->unexplained++;
	printf("%s %s: ours %#" PRIx64 " %#" PRIx64 ", libpfm4's %#" PRIx64
	    " %#" PRIx64 "\n", c->table->name, our_name, ours.raw, ours.extra,
	    theirs.raw, theirs.extra);
}

/* libpfm4 has an offcore event for each register, and dots between masks. */
static void
compare_our_names(struct comparison *c)
{
	static const char *const offcore[] = { "OFFCORE_RESPONSE.", "OCR." };
	struct table_event	 te;
	const char		*name;
	size_t			 i, j;

	for (i = 0; i < c->table->section[0].nevents; i++) {
		table_event(c->table, 0, i, &te);
		name = te.name;
		for (j = 0; j < nitems(offcore); j++)
			if (strncmp(name, offcore[j], strlen(offcore[j])) == 0)
				name = xasprintf("OFFCORE_RESPONSE_0%s",
				    strchr(name, '.'));
		compare(c, te.name, name);
	}
}

/* Those that our table lists as they are have been compared already. */
static void
compare_their_name(struct comparison *c, const char *name)
{
	struct table_event	te;
	struct encoding		e;

	if (!table_find(c->table, 0, name, &te) ||
	    !their_encoding(c, te.name, &e))
		compare(c, name, name);
}

static void
compare_their_names(struct comparison *c, int index)
{
	pfm_event_info_t	event = { 0 };
	pfm_event_attr_info_t	mask = { 0 };
	int			i;

	for (; index != -1; index = pfm_get_event_next(index)) {
		ATF_REQUIRE_EQ(pfm_get_event_info(index, PFM_OS_NONE, &event),
		    PFM_SUCCESS);
		compare_their_name(c, event.name);
		for (i = 0; i < event.nattrs; i++) {
			ATF_REQUIRE_EQ(pfm_get_event_attr_info(index, i,
			    PFM_OS_NONE, &mask), PFM_SUCCESS);
			if (mask.type == PFM_ATTR_UMASK)
				compare_their_name(c,
				    xasprintf("%s:%s", event.name, mask.name));
		}
	}
}

/* Its first event, or -1 if this build of libpfm4 lacks the PMU. */
static int
first_event(const char *pmu)
{
	pfm_pmu_info_t	info = { 0 };
	int		i;

	for (i = 0; i < PFM_PMU_MAX; i++)
		if (pfm_get_pmu_info((pfm_pmu_t)i, &info) == PFM_SUCCESS &&
		    strcmp(info.name, pmu) == 0)
			return info.first_event;
	return -1;
}

static void
check_table(const atf_tc_t *tc, const char *table, const char *pmu,
    unsigned int least)
{
	struct comparison	c = { .pmu = pmu };
	size_t			i;

	ATF_REQUIRE(setenv("LIBPFM_ENCODE_INACTIVE", "1", 1) == 0);
	ATF_REQUIRE_EQ(pfm_initialize(), PFM_SUCCESS);
	ATF_REQUIRE_MSG(machine_use_table(table, false) == 0, "%s", failure());
	ATF_REQUIRE_MSG(differences_read(&c.known,
	    xasprintf("%s/differences.txt",
	    atf_tc_get_config_var(tc, "srcdir")), table) == 0, "%s", failure());
	c.table = machine()->type[0].table;
	event_suggests = false;

	compare_our_names(&c);
	compare_their_names(&c, first_event(pmu));

	printf("%s: %u names compared\n", table, c.compared);
	ATF_CHECK_MSG(c.compared >= least, "only %u compared", c.compared);
	ATF_CHECK_MSG(c.unexplained == 0, "%u differences have no explanation",
	    c.unexplained);
	for (i = 0; i < c.known.n; i++)
		ATF_CHECK_MSG(c.known.v[i].seen, "differences.txt:%u is stale",
		    c.known.v[i].line);
}

#define PAIR(id, table, pmu, least)					\
	ATF_TC_WITHOUT_HEAD(id);					\
	ATF_TC_BODY(id, tc)						\
	{								\
		check_table(tc, table, pmu, least);			\
	}
#include "pairs.def"
#undef PAIR

ATF_TP_ADD_TCS(tp)
{
#define PAIR(id, table, pmu, least)	ATF_TP_ADD_TC(tp, id);
#include "pairs.def"

	return atf_no_error();
}
