/* SPDX-License-Identifier: ISC */

/*
 * For each personality, a set of events that can stand together.  The first is
 * a plain one on counter 0, in both modes, and the second a plain one in user
 * mode.  The words are put together from the vendors' register layouts.
 */

#include <err.h>

#include "check.h"

#define U		PCTR_U
#define K		PCTR_K
#define UK		(PCTR_U | PCTR_K)

#define ON(n, word)	{ .ps_word = (word), .ps_counter = (n) }
#define SMALL(n, word)	{ .ps_word = (word), .ps_counter = (n), .ps_type = 1 }
#define EXTRA(n, word, msr, value) { (word), (value), (msr), (n), 0, 0 }
#define AUX(n, word)	{ (word), 0, 0, (n), 0, PCTR_SEL_AUX }

/* ESCR: event, mask, modes and tags.  CCCR: select, and either thread. */
#define P4(event, mask, low, select) \
	(((uint64_t)(event) << 25 | (mask) << 9 | (low)) << 32 | \
	(select) << 13 | 0x30000)
#define P4U		0x4
#define P4K		0x8
#define P4TAG(tag)	(0x10 | (tag) << 5)

#define PENTIUM4	"p4 p4ht"
#define BIGCORES	"haswellht skylake sapphirerapids clearwaterforest"
#define TWOCOUNTERS	"p6 core core2"
#define OLDAMD		"k7 k8 amd10h"
#define ZEN		"amdzen3 amdzen4 amdzen5"

static const struct event table[] = {
	{ "p5", "0x12", "uk", { ON(0, 0xd2) }, 0 },
	{ "p5", "0x03", "u", { ON(1, 0x83) }, 0 },

	{ TWOCOUNTERS " " BIGCORES, "0xc4", "uk", { ON(0, 0xc4 | UK) }, 0 },
	{ TWOCOUNTERS, "0x12", "u", { ON(1, 0x12 | U) }, 0 },
	{ BIGCORES, "0x412e", "u", { ON(1, 0x412e | U) }, 0 },
	{ "core2", "0xc0", "k", { ON(2, PCTR_FIXED_K) }, 0 },
	{ "core2", "0x3c", "u", { ON(3, PCTR_FIXED_U) }, 0 },
	{ "core2", "0x300", "uk", { ON(4, 3) }, 0 },

	{ "haswellht", "0x81d0", "uk", { ON(2, 0x81d0 | UK) }, 0 },

	{ "skylake", "0x01bb extra=0x10001", "uk",
	    { EXTRA(2, 0x01bb | UK, 0x1a7, 0x10001) }, 0 },
	{ "skylake", "0x01c6 extra=0x11", "k",
	    { EXTRA(3, 0x01c6 | K, 0x3f7, 0x11) }, 0 },
	{ "skylake haswellht", "0xc0", "uk", { ON(4, 3) }, 0 },
	{ "skylake haswellht", "0x3c", "u", { ON(5, PCTR_FIXED_U) }, 0 },
	{ "skylake haswellht", "0x300", "k", { ON(6, PCTR_FIXED_K) }, 0 },

	{ "sapphirerapids", "0x012a extra=0x10001", "uk",
	    { EXTRA(2, 0x012a | UK, 0x1a6, 0x10001) }, 0 },
	{ "sapphirerapids", "0xc5", "k", { ON(7, 0xc5 | K) }, 0 },
	{ "sapphirerapids", "0x400", "uk", { ON(11, 3) }, 0 },

	{ "clearwaterforest", "0x02b7 extra=0x10001", "uk",
	    { EXTRA(2, 0x02b7 | UK, 0x1a7, 0x10001) }, 0 },
	{ "clearwaterforest", "0x010000000234", "uk",
	    { ON(7, 0x010000000234 | UK) }, 0 },
	{ "clearwaterforest", "0x02c2", "u", { ON(14, PCTR_FIXED_U) }, 0 },

	{ "alderlake", "0xc4", "uk",
	    { ON(0, 0xc4 | UK), SMALL(0, 0xc4 | UK) }, 0 },
	{ "alderlake", "0x412e", "u",
	    { ON(1, 0x412e | U), SMALL(5, 0x412e | U) }, 0 },
	{ "alderlake", "0xc5", "k",
	    { ON(7, 0xc5 | K), SMALL(1, 0xc5 | K) }, 0 },
	{ "alderlake", "0xc0", "uk", { ON(8, 3), SMALL(6, 3) }, 0 },

	{ OLDAMD " amd15h " ZEN, "0xc2", "uk", { ON(0, 0xc2 | UK) }, 0 },
	{ OLDAMD " amd15h " ZEN, "0xc3", "u", { ON(1, 0xc3 | U) }, 0 },
	{ OLDAMD, "0x0141", "k", { ON(3, 0x0141 | K) }, 0 },
	{ "k8", "0x07e0", "uk", { ON(2, 0x07e0 | UK) }, 1 },
	{ "amd10h", "0x40000f7e1", "uk", { ON(2, 0x40000f7e1 | UK) }, 1 },
	{ "amd15h", "0xff03", "uk", { ON(3, 0xff03 | UK) }, 0 },
	{ "amd15h", "0x1000001c0", "k", { ON(5, 0x1000001c0 | K) }, 0 },
	{ ZEN, "0xff03", "uk", { ON(2, 0xff03 | UK) }, 0 },
	{ ZEN, "0x20000038f", "k", { ON(5, 0x20000038f | K) }, 0 },

	/* BPU_fetch_request, instr_retired, tc_ms_xfer, page_walk_type. */
	{ PENTIUM4, "0x3b2030001", "uk", { ON(0, P4(3, 1, P4U | P4K, 0)) }, 0 },
	{ PENTIUM4, "0x3b8020001", "u", { ON(16, P4(2, 1, P4U, 4)) }, 0 },
	{ PENTIUM4, "0x3c0050001", "k", { ON(5, P4(5, 1, P4K, 0)) }, 0 },
	{ "p4", "0x3ac010001", "u", { ON(3, P4(1, 1, P4U, 4)) }, 0 },
	/* TC_deliver_mode is for the whole core. */
	{ "p4ht", "0x3c4010004", "u", { ON(6, P4(1, 4, P4U, 1)) }, 1 },
	/* execution_event, of uops that packed_SP_uop has tagged. */
	{ PENTIUM4, "0x3a4088000", "u", { ON(12, P4(0xc, 2, P4U, 5)),
	    AUX(8, P4(8, 0x8000, P4U | P4TAG(2), 1)) }, 0 },
	/* front_end_event, of loads that uop_type has tagged. */
	{ "p4", "0x3bc020002", "u", { ON(15, P4(8, 1, P4U, 5)),
	    AUX(14, P4(2, 2, P4U, 2)) }, 0 },
};

const struct event *events[MAXEVENT];
unsigned int	nevents;

void
events_find(void)
{
	size_t i;

	for (i = 0; i < NITEMS(table); i++)
		if (is(table[i].personalities))
			events[nevents++] = &table[i];
	if (nevents < 2)
		errx(1, "%s: no events for this personality", personality);
}
