/* SPDX-License-Identifier: ISC */

/* libpfm4's names for CPUs and for offcore responses. */

#include <string.h>

#include "event_private.h"

/* A prefix ending in '_' stands for all that start with it. */
static const struct {
	const char	*prefix, *tables, *pmu;
} cpus[] = {
	{ "ppro", "p6", NULL }, { "pii", "p6", NULL },
	{ "pm", "pentium-m", NULL }, { "coreduo", "core", NULL },
	{ "core", "core2", NULL }, { "netburst", "p4", NULL },
	{ "netburst_p", "p4", NULL }, { "nhm", "nehalemep", NULL },
	{ "nhm_ex", "nehalemex", NULL },
	{ "wsm", "westmereep-sp westmereex", NULL },
	{ "wsm_dp", "westmereep-dp westmereex", NULL },
	{ "snb", "sandybridge", NULL }, { "snb_ep", "jaketown", NULL },
	{ "ivb", "ivybridge", NULL }, { "ivb_ep", "ivytown", NULL },
	{ "hsw", "haswell", NULL }, { "hsw_ep", "haswellx", NULL },
	{ "bdw", "broadwell", NULL },
	{ "bdw_ep", "broadwellx broadwellde", NULL },
	{ "skl", "skylake skylakex cascadelakex", NULL },
	{ "skx", "skylakex skylake cascadelakex", NULL },
	{ "clx", "cascadelakex skylakex", NULL },
	{ "icl", "icelake tigerlake rocketlake", NULL },
	{ "icx", "icelakex", NULL },
	{ "spr", "sapphirerapids emeraldrapids", NULL },
	{ "emr", "emeraldrapids", NULL }, { "gnr", "graniterapids", NULL },
	{ "adl_glc", "alderlake", "cpu_core" },
	{ "adl_grt", "alderlake alderlaken", "cpu_atom" },
	{ "slm", "silvermont", NULL }, { "glm", "goldmont", NULL },
	{ "tmt", "snowridgex elkhartlake", NULL },
	{ "knl", "knightslanding", NULL }, { "knm", "knightslanding", NULL },
	{ "amd64_k7", "k7", NULL }, { "amd64_k8_", "k8", NULL },
	{ "amd64_fam10h_", "amd10h", NULL },
	{ "amd64_fam15h_interlagos", "amd15h", NULL },
	{ "amd64_fam16h", "amd16h", NULL },
	{ "amd64_fam17h", "amdzen1", NULL },
	{ "amd64_fam17h_zen1", "amdzen1", NULL },
	{ "amd64_fam17h_zen2", "amdzen2", NULL },
	{ "amd64_fam19h_zen3", "amdzen3", NULL },
	{ "amd64_fam19h_zen4", "amdzen4", NULL },
	{ "amd64_fam1ah_zen5", "amdzen5", NULL },
	{ "arm_ac53", "cortex-a53", NULL }, { "arm_ac55", "cortex-a55", NULL },
	{ "arm_ac57", "cortex-a57-a72", NULL },
	{ "arm_ac72", "cortex-a57-a72", NULL },
	{ "arm_ac76", "cortex-a76", NULL }, { "arm_n1", "neoverse-n1", NULL },
	{ "arm_n2", "neoverse-n2-v2", NULL }, { "arm_v1", "neoverse-v1", NULL },
	{ "arm_v2", "neoverse-n2-v2", NULL }, { "arm_a64fx", "a64fx", NULL },
};

static bool
is_cpu(const struct coretype *ct, const char *prefix, const char **pmu)
{
	const char	*known;
	size_t		 i, n;

	if (ct->table == NULL)
		return false;
	for (i = 0; i < nitems(cpus); i++) {
		n = strlen(known = cpus[i].prefix);
		n += known[n - 1] != '_';
		if (strncasecmp(prefix, known, n) == 0 &&
		    word_in(ct->table->name, cpus[i].tables, ' ')) {
			if (ct->table->nsections > 1)
				*pmu = cpus[i].pmu;
			return true;
		}
	}
	return strcasecmp(prefix, ct->table->name) == 0 ||
	    (strcasecmp(prefix, "ix86arch") == 0 &&
	    family_is(ct, FAMILY(INTEL)));
}

/* In skx::NAME the prefix must be this CPU.  It may pick a core type. */
int
libpfm_prefix(const char *prefix, const char **pmu)
{
	const struct coretype	*ct;

	if (strcasecmp(prefix, "perf") == 0)
		return 0;
	if (is_cpu(ct = machine()->type, prefix, pmu))
		return 0;
	return fail("%.64s:: is not this CPU, whose table is %s; leave it out",
	    prefix, ct->table != NULL ? ct->table->name : "missing");
}

/* Respell OFFCORE_RESPONSE_0:DMND_RFO as the table would. */
void
libpfm_offcore(const struct code *c, struct words *w)
{
	static const char *const	 stems[] = {
		"OFFCORE_RESPONSE", "OCR"
	};
	const struct coretype		*ct = c->ct;
	struct table_event		 e;
	const char			*request;
	size_t				 i;
	bool				 response;

	if (!family_is(ct, FAMILY(INTEL)) || w->n < 2 ||
	    !word_in(w->v[0], "OFFCORE_RESPONSE_0 OFFCORE_RESPONSE_1", ' '))
		return;
	request = strncasecmp(w->v[1], "DMND_", 5) == 0 ?
	    xasprintf("DEMAND_%s", w->v[1] + 5) : w->v[1];
	for (i = 0; i < 2 * nitems(stems); i++) {
		response = i < nitems(stems);
		if ((response && w->n < 3) || !table_find(ct->table,
		    ct->section, xasprintf("%s.%s.%s", stems[i % nitems(stems)],
		    request, response ? w->v[2] : "ANY_RESPONSE"), &e))
			continue;
		w->v[0] = xstrdup(e.name);
		w->n -= 1 + response;
		memmove(w->v + 1, w->v + 2 + response,
		    (w->n - 1) * sizeof(*w->v));
		return;
	}
}
