/* SPDX-License-Identifier: ISC */

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "explain.h"
#include "machine.h"
#include "perf.h"
#include "standing.h"

static void
say(struct output *out, const char *item, const char *value)
{
	const struct cell	cells[] = {
		STRING_CELL("item", item), STRING_CELL("value", value)
	};

	if (out->format != FORMAT_TEXT) {
		output_row(out, cells, nitems(cells));
		return;
	}
	fprintf(out->fp, "%s:%*s", item, 9 - (int)strlen(item), "");
	put_text(out->fp, value);
	putc('\n', out->fp);
}

static void
explain_cpu(struct output *out)
{
	const struct machine	*m = machine();
	const struct coretype	*t;
	struct cpuset		 online;
	int			 all, fixed;
	bool			 driven;

	driven = driver_open() != NULL && driver_open()->pi_ntypes > 0;
	cpuset_online(&online);
	say(out, "cpu", xasprintf("%s%s; online: %s", m->cpu_id,
	    m->virtual ? ", under a hypervisor" : "", cpuset_format(&online)));
	for (t = m->type; t < m->type + m->ntypes; t++) {
		if (t == m->type || t->table != t[-1].table)
			say(out, "table", t->table == NULL ? "none; portable "
			    "names and raw codes work, and -T ./file adds one" :
			    xasprintf("%s (%s)", t->table->name,
			    t->table->title));
		all = __builtin_popcount(t->pmu.pp_counters);
		fixed = __builtin_popcountll((uint64_t)t->pmu.pp_counters >>
		    t->pmu.pp_ngeneral);
		say(out, "counters", xasprintf("%d general and %d fixed%s%s%s",
		    all - fixed, fixed, m->ntypes > 1 ? " on " : "",
		    m->ntypes > 1 ? t->name : "", t->in_perf || driven ? "" :
		    " by design, but none is within reach"));
	}
}

/* Try a harmless event: 0, or -1 with failure(). */
static int
try_perf(const char *name, unsigned int mode, enum scope scope)
{
	struct event_list	list = { 0 };
	struct session		s = { .target.scope = scope, .nevents = 1 };
	int			result;

	if (event_parse(&list, name, mode) == -1)
		return -1;
	s.events = list.v;
	if ((result = session_open(&s, scope_is_task(scope) ? 0 : -1)) == -1)
		perf_explain(&s.target, list.v, errno);
	session_close(&s);
	return result;
}

static void
explain_perf(struct output *out)
{
	const char	*reach = "counts commands and the whole machine";

	if (try_perf("page-faults", MODE_USER, SCOPE_COMMAND) == -1) {
		say(out, "perf", "counts nothing");
		say(out, "obstacle", failure());
		return;
	}
	if (try_perf("page-faults", 0, SCOPE_COMMAND) == -1)
		reach = "counts your commands, in user mode only";
	else if (try_perf("page-faults", 0, SCOPE_MACHINE) == -1)
		reach = "counts your commands";
	else
		set_failure("%s", "");
	say(out, "perf", reach);
	if (*failure() != '\0')
		say(out, "obstacle", failure());
	if (try_perf("cycles", MODE_USER, SCOPE_COMMAND) == -1)
		say(out, "obstacle", failure());
}

static void
explain_source(struct output *out, const struct options *o)
{
	const struct pctr_info	*info = driver_open();
	const struct source	*hardware = NULL;
	struct counters		 list;
	size_t			 i;
	bool			 usable = info != NULL && info->pi_ntypes > 0;
	bool			 watchdog = watchdog_is_on();

	say(out, "driver", info == NULL ? failure() : usable ? "loaded" :
	    "loaded, but it finds no PMU");
	if (standing_survey(&list, SOURCE_ANY) == -1)
		say(out, "obstacle", failure());
	else
		say(out, "standing", xasprintf("%zu counter%s", list.n,
		    list.n == 1 ? "" : "s"));
	for (i = 0; i < list.n; i++)
		if (list.v[i].event.kind == EVENT_CORE)
			hardware = list.v[i].source;
	if (hardware == NULL)
		hardware = usable && o->source != SOURCE_PERF && !watchdog ?
		    &driver_source : &keeper_source;
	say(out, "source", hardware == &driver_source ? "driver for standing "
	    "hardware events, perf for the rest" : "perf");
	if (watchdog)
		say(out, "obstacle", xasprintf("the NMI watchdog takes a "
		    "counter%s; sysctl kernel.nmi_watchdog=0 frees it",
		    usable ? " and keeps the driver out" : ""));
}

void
explain_machine(struct output *out, const struct options *o)
{
	explain_cpu(out);
	explain_source(out, o);
	explain_perf(out);
}
