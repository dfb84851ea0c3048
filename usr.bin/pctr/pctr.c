/* SPDX-License-Identifier: ISC */

#include <fcntl.h>
#include <paths.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "explain.h"
#include "list.h"
#include "machine.h"
#include "plan.h"
#include "report.h"
#include "standing.h"

/* What we open must not pass for a standard descriptor that was closed. */
static void
reserve_standard_descriptors(void)
{
	struct pollfd	fds[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 } };
	size_t		i;

	poll(fds, nitems(fds), 0);
	for (i = 0; i < nitems(fds); i++)
		if ((fds[i].revents & POLLNVAL) &&
		    open(_PATH_DEVNULL, O_RDONLY | O_CLOEXEC) == -1)
			exit(1);
}

static void
choose_machine(const struct options *o)
{
	bool	posing = o->form == FORM_LIST || o->form == FORM_SHOW;

	if (o->table != NULL && machine_use_table(o->table, !posing) == -1)
		die("%s", failure());
	if (o->form < FORM_COUNT && o->form != FORM_TABLES &&
	    !(posing && (o->table != NULL || o->source == SOURCE_PERF)))
		driver_describe_machine();
}

static int
name_events(const struct options *o, struct event_list *events,
    struct metric_list *metrics)
{
	const struct naming	*name;
	size_t			 i;

	if (o->counter != NO_COUNTER)
		return o->stops ? 0 :
		    event_from_flags(events, &o->flags, o->counter, o->mode);
	if (o->nnames == 0 && o->form >= FORM_COUNT)
		return (o->form == FORM_COMPARE &&
		    event_parse(events, "duration_time", 0) == -1) ? -1 :
		    set_load(events, metrics, "default", o->mode);
	for (i = 0; i < o->nnames; i++) {
		name = &o->names[i];
		if (name->is_set ?
		    set_load(events, metrics, name->text, o->mode) == -1 :
		    !is_counter_list(name->text) &&
		    event_parse(events, name->text, o->mode) == -1)
			return -1;
	}
	return 0;
}

static void
show_stop(struct output *out, int counter)
{
	const struct cell	cells[] = {
		UINT_CELL("counter", true, (uint64_t)counter),
		HEX_CELL("raw", true, 0),
		HEX_CELL("selector", true, 0)
	};

	if (out->format == FORMAT_TEXT)
		fprintf(out->fp, " ctr%d  selector 0x00000000  (stopped)\n",
		    counter);
	else
		output_row(out, cells, nitems(cells));
}

static int
describe(struct output *out, const struct options *o, struct event_list *events)
{
	if (o->form == FORM_LIST)
		return list_events(out, o->operands ? *o->operands : NULL,
		    o->table != NULL);
	if (o->form == FORM_SHOW && !o->stops)
		return plan_show(out, events);
	if (o->form == FORM_SHOW)
		show_stop(out, o->counter);
	else if (o->form == FORM_TABLES)
		list_tables(out);
	else
		explain_machine(out, o);
	return 0;
}

static void
print_description(const struct options *o, struct event_list *events,
    const char *path)
{
	struct output	out;

	output_open(&out, o->format, path, stdout);
	if (describe(&out, o, events) == -1)
		die("%s", failure());
	output_close(&out);
}

static int
count(const struct options *o, struct event_list *events,
    struct metric_list *metrics)
{
	struct command	 command, *c = o->operands != NULL ? &command : NULL;
	struct result	 result = { 0 };
	struct job	 job;
	int		 status;

	job_init(&job, o, events, metrics);
	if (o->form != FORM_COUNT)
		status = repeat(&job);
	else {
		if (c != NULL)
			command_find(c, o->operands, o);
		status = measure(&job, c, &result);
		if (o->wait_ns == 0)
			report_result(&job, c, &result);
	}
	output_close(&job.out);
	signals_echo(status);
	return status == 0 && job.lost ? EXIT_OWN_FAULT : status;
}

int
main(int argc, char *argv[])
{
	struct options		o;
	struct event_list	events = { 0 };
	struct metric_list	metrics = { 0 };

	reserve_standard_descriptors();
	options_parse(&o, argc, argv);
	choose_machine(&o);
	if (name_events(&o, &events, &metrics) == -1)
		die("%s", failure());

	switch (o.form) {
	case FORM_READ:
		standing_read(&o);
		break;
	case FORM_WATCH:
		standing_watch(&o);
		break;
	case FORM_SELECT:
	case FORM_PROGRAM:
		if (o.stops)
			standing_stop(&o);
		else
			standing_select(&o, &events);
		break;
	case FORM_ZERO:
	case FORM_STOP:
		standing_change(&o, &events);
		break;
	case FORM_LIST:
	case FORM_TABLES:
	case FORM_SHOW:
	case FORM_EXPLAIN:
		/* A rehearsal, lest a failure cost the file what it held. */
		if (o.path != NULL)
			print_description(&o, &events, _PATH_DEVNULL);
		print_description(&o, &events, o.path);
		break;
	case FORM_COUNT:
	case FORM_REPEAT:
	case FORM_COMPARE:
		return count(&o, &events, &metrics);
	}
	return 0;
}
