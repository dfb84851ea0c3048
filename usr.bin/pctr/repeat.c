/* SPDX-License-Identifier: ISC */

/* pctr -r and -b. */

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "report.h"

#define PROGRESS_NS	100000000

/* Split the operands at each separator; -r has one command, whatever it is. */
static struct series *
find_commands(const struct options *o, size_t *n)
{
	struct series	 *series = NULL;
	char		**word = o->operands, **first;
	bool		  compare = o->form == FORM_COMPARE, more;
	size_t		  i;

	*n = 0;
	do {
		for (first = word; *word != NULL; word++)
			if (compare && strcmp(*word, SEPARATOR) == 0)
				break;
		more = *word != NULL;
		if (word == first || (compare && !more && *n == 0))
			die("-b takes commands with %s between them, as in "
			    "pctr -b ./old %s ./new", SEPARATOR, SEPARATOR);
		*word++ = NULL;
		series = xappend(series, *n, sizeof(*series));
		series[(*n)++].command.argv = first;
	} while (more);
	for (i = 0; i < *n; i++)
		command_find(&series[i].command, series[i].command.argv, o);
	return series;
}

static void
record(struct series *s, const struct result *r, size_t nevents)
{
	size_t	i;

	if (r->nrows > s->nrows) {
		s->v = xreallocarray(s->v, r->nrows * nevents, sizeof(*s->v));
		memset(s->v + s->nrows * nevents, 0,
		    (r->nrows - s->nrows) * nevents * sizeof(*s->v));
		s->nrows = r->nrows;
	}
	for (i = 0; i < r->nrows * nevents; i++)
		if (r->v[i].cpu != ABSENT)
			stats_add(&s->v[i], &r->v[i]);
	stats_add(&s->elapsed, &(struct reading){ .count = r->elapsed });
	stats_add(&s->user, &(struct reading){ .count = r->user });
	stats_add(&s->system, &(struct reading){ .count = r->system });
}

/* With no runs to go, it wipes the line. */
static void
show_progress(const char *what, uint64_t run, uint64_t runs)
{
	static uint64_t	shown_at;
	static int	terminal = -1;

	if (terminal == -1)
		terminal = isatty(STDERR_FILENO);
	if (!terminal || (runs > 0 && monotonic_ns() - shown_at < PROGRESS_NS))
		return;
	fputs("\r\033[K", stderr);
	if (runs > 0)
		fprintf(stderr, "%s %" PRIu64 " of %" PRIu64 "\r", what, run,
		    runs);
	fflush(stderr);
	shown_at = monotonic_ns();
}

/* Returns the status of the first run to fail, or 0 if none does. */
static int
run_all(struct job *job, struct series *series, size_t n, struct result *r,
    struct series **last)
{
	const struct options	*o = job->options;
	uint64_t		 round, number;
	size_t			 i;
	int			 status;
	bool			 warm;

	for (round = 0; round < o->warmups + o->runs; round++) {
		warm = round >= o->warmups;
		number = round + 1 - (warm ? o->warmups : 0);
		show_progress(warm ? "run" : "warm-up", number,
		    warm ? o->runs : o->warmups);
		for (i = 0; i < n; i++) {
			/* There and back, so that a drift favours neither. */
			*last = &series[round % 2 == 0 ? i : n - 1 - i];
			status = measure(job, &(*last)->command, r);
			if (status == 0 && signals_stop() != 0)
				status = EXIT_SIGNAL + signals_stop();
			if (status == 0 && (job->target_ended || job->lost))
				status = EXIT_OWN_FAULT;
			if (status == 0 && warm)
				record(*last, r, job->events.n);
			if (status == 0)
				continue;
			show_progress(NULL, 0, 0);
			job_note(job, "%s: %s %" PRIu64 " %s",
			    *(*last)->command.argv, warm ? "run" : "warm-up",
			    number, signals_stop() != 0 ? "was interrupted" :
			    job->target_ended ?
			    "outlasted what it was to count" : "failed");
			return status;
		}
	}
	show_progress(NULL, 0, 0);
	return 0;
}

static int
judge(const struct job *job, const struct series *series, size_t n)
{
	const struct options	*o = job->options;
	const char		*event = job->events.v->text;
	size_t			 i;

	for (i = 0; i < n; i++)
		if (series[i].v->runs < o->runs ||
		    series[i].v->worst == DISTURBED) {
			job_note(job, "%s was not counted in every run, so "
			    "there is no verdict; try -X", event);
			return EXIT_OWN_FAULT;
		}
	for (i = 1; i < n && o->gate; i++)
		if (stats_rose(series->v, series[i].v, o->gate_percent)) {
			job_note(job, "%s rose by more than %g%% in %s", event,
			    o->gate_percent, series[i].command.title);
			return EXIT_REGRESSION;
		}
	return 0;
}

int
repeat(struct job *job)
{
	struct result	 r = { 0 };
	struct series	*series, *last;
	size_t		 i, n;
	int		 status;
	bool		 each_ran = true;

	last = series = find_commands(job->options, &n);
	status = run_all(job, series, n, &r, &last);
	for (i = 0; i < n; i++)
		each_ran &= series[i].elapsed.runs > 0;
	if (each_ran)
		report_series(job, series, n);
	else
		report_result(job, &last->command, &r);
	if (job->options->form != FORM_COMPARE || signals_stop() != 0)
		return status;
	return status != 0 ? EXIT_OWN_FAULT : judge(job, series, n);
}
