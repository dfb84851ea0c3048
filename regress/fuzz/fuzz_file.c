/* SPDX-License-Identifier: ISC */

/* Tables, sets, rabbit files, vendors' JSON and the keeper's messages. */

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fuzz.h"
#include "keeper.h"
#include "list.h"
#include "machine.h"
#include "set.h"

/* A table can say two things of one code, which a bare code cannot tell. */
static bool
codes_are_distinct(void)
{
	const struct table	*t = machine()->type->table;
	struct table_event	 e;
	size_t			 i;
	unsigned int		 s;

	for (s = 0; s < t->nsections; s++)
		for (i = 0; i < t->section[s].nevents; i++) {
			table_event(t, s, i, &e);
			if (table_scan(t, s, 0, 0xff, e.raw & 0xff) != i)
				return false;
		}
	return true;
}

/* A table may hold an event that is refused, but none that breaks the rules. */
static void
use_name(const char *name)
{
	struct event_list	list = { 0 };

	if (accepted(event_parse(&list, name, 0)))
		check_events(&list, codes_are_distinct());
}

static void
check_section(const struct table *t, unsigned int s)
{
	struct table_event	 e, found;
	struct table_mask	 mask;
	const char		*alias;
	size_t			 i, m;

	for (i = 0; i < t->section[s].nevents; i++) {
		table_event(t, s, i, &e);
		require(table_find(t, s, e.name, &found) && found.index == i);
		use_name(e.name);
		for (m = 0; m < e.nmasks; m++) {
			table_mask(t, s, &e, m, &mask);
			use_name(xasprintf("%s:%.*s", e.name,
			    (int)strcspn(mask.name, ","), mask.name));
		}
	}
	for (i = 0; (alias = table_alias_at(t, s, i)) != NULL; i++) {
		require(table_alias(t, s, alias) != NULL);
		use_name(alias);
	}
}

void
fuzz_table(struct input *in)
{
	struct textfile	tf;
	struct table	table;
	struct output	out = discarded(in);
	unsigned int	s;

	event_suggests = true;
	if (!accepted(textfile_from(&tf, INPUT_PATH, in->text, in->size)) ||
	    !accepted(table_parse(&table, &tf)))
		return;
	require(machine_use_table(INPUT_PATH, false) == 0);
	for (s = 0; s < table.nsections; s++)
		check_section(&table, s);
	accepted(list_events(&out, NULL, true));
}

static void
check_metric(const struct metric *m, size_t nevents)
{
	static const double	 counts[] = { 0, 1, 1e19, NAN, 7 };
	double			*values = xcalloc(nevents, sizeof(*values)), v;
	size_t			 i, step;

	require(m->beside == METRIC_APART || m->beside < nevents);
	for (step = 0; step < nitems(counts); step++) {
		for (i = 0; i < nevents; i++)
			values[i] = counts[(i + 1) * step % nitems(counts)];
		v = metric_value(m, &(struct sample){ values, (double)step });
		require(!isinf(v));
		require(!m->share || isnan(v) || (v >= 0 && v <= 100.000001));
	}
}

void
fuzz_set(struct input *in)
{
	struct event_list	events = { 0 };
	struct metric_list	metrics = { 0 };
	struct textfile		tf;
	size_t			i, j;
	unsigned int		mode;

	event_suggests = false;
	if (!choose_machine(in, &mode) ||
	    !accepted(textfile_from(&tf, INPUT_PATH, in->text, in->size)))
		return;
	if (!accepted(set_parse(&events, &metrics, &tf, mode))) {
		require(events.n == 0 && metrics.n == 0);
		return;
	}
	require(events.n > 0);
	for (i = 0; i < events.n; i++)
		for (j = 0; j < i; j++)
			require(strcmp(events.v[i].text,
			    events.v[j].text) != 0);
	for (i = 0; i < metrics.n; i++) {
		for (j = 0; j < i; j++)
			require(strcmp(metrics.v[i].label,
			    metrics.v[j].label) != 0);
		check_metric(&metrics.v[i], events.n);
	}
	check_events(&events, true);
}

/* The same door as a set's; this keeps the effort on rabbit's side of it. */
void
fuzz_rabbit(struct input *in)
{
	if (strcasestr(in->text, "pctr-set") == NULL)
		fuzz_set(in);
}

/* Whatever the importer writes must open as a table. */
void
fuzz_import(struct input *in)
{
	static const char *const cpus[] = { "GenuineIntel-6-55",
	    "AuthenticAMD-25-1", "power-004d", "power-0080", "arm-41-d0c" };
	struct textfile	 tf;
	struct table	 table;
	FILE		*out = stdout, *errors = stderr;
	char		*argv[] = { xstrdup("pctr-import"), xstrdup("-c"),
			    xstrdup(cpus[in->size % nitems(cpus)]),
			    xstrdup(INPUT_PATH), NULL }, *text;
	size_t		 size;
	int		 status;

	optind = 0;
	stdout = stderr = open_memstream(&text, &size);
	status = import_main(nitems(argv) - 1, argv);
	fclose(stdout);
	stdout = out;
	stderr = errors;
	if (accepted(-status))
		require(textfile_from(&tf, "imported", text, size) == 0 &&
		    table_parse(&table, &tf) == 0);
	free(text);
}

/* Packing may tidy a message once; after that it must not change. */
void
fuzz_wire(struct input *in)
{
	struct wire	w = { .data = in->text, .size = in->size }, packed;
	struct counter	c;
	bool		with_parts = in->size % 2 == 0;
	int		round;

	for (round = 0; round < 2; round++) {
		w = (struct wire){ w.data, w.size, .unpacking = true };
		c = (struct counter){ 0 };
		wire_counter(&w, &c, with_parts);
		require(w.room <= w.size && (round == 0 || !w.bad));
		if (w.bad) {
			counter_free(&c);
			return;
		}
		packed = (struct wire){ 0 };
		wire_counter(&packed, &c, with_parts);
		counter_free(&c);
		require(round == 0 || (packed.size == w.size &&
		    memcmp(packed.data, w.data, w.size) == 0));
		w = packed;
	}
}
