/* SPDX-License-Identifier: ISC */

#include <sys/inotify.h>
#include <sys/stat.h>

#include <unistd.h>

#include "report.h"
#include "target.h"

enum { POLL_SIGNALS, POLL_TARGET, POLL_HOTPLUG };

struct run {
	struct job		*job;
	const struct command	*command;	/* or NULL */
	struct session		 session;
	struct result		*result;
	struct ticker		 ticker;
	uint64_t		 sampled_at;
	struct pollfd		 fds[POLL_HOTPLUG + HOTPLUG_NFDS];
};

/* Standard input as it was before the first run. */
struct input {
	off_t	offset;		/* or -1 */
	bool	is_pipe;
	int	watch;		/* has news once the pipe is read */
};

static int	hotplug[HOTPLUG_NFDS];

static void
open_output(struct job *job)
{
	const struct options	*o = job->options;

	if (job->out.fp == NULL)
		output_open(&job->out, o->format, o->path,
		    o->operands != NULL ? stderr : stdout);
}

/* Take the increase since the last sample. */
static void
sample(struct run *run, const struct ending *end)
{
	struct session	*s = &run->session;
	struct result	*r = run->result;
	uint64_t	 now = monotonic_ns();

	if (scope_is_task(s->target.scope))
		session_follow_task(s);
	else
		session_follow(s, NULL, false);
	r->elapsed = now - run->sampled_at;
	r->time = now - run->ticker.start;
	run->sampled_at = now;
	result_collect(r, run->job, s);
	result_complete(r, run->job, s, run->command, end);
	session_mark(s);
}

static void
follow_cpus(struct run *run)
{
	struct cpuset	online;

	hotplug_drain(hotplug);
	cpuset_online(&online);
	session_follow(&run->session, &online, true);
}

static void
watch(struct run *run)
{
	static bool	 listening;
	struct job	*job = run->job;
	bool		 wide = !scope_is_task(job->target.scope);
	int		 i;

	if (wide && !listening)
		hotplug_listen(hotplug);
	listening = true;
	run->fds[POLL_SIGNALS] = (struct pollfd){ job->signals, POLLIN, 0 };
	run->fds[POLL_TARGET] = job->target_end;
	for (i = 0; i < HOTPLUG_NFDS; i++)
		run->fds[POLL_HOTPLUG + i] =
		    (struct pollfd){ wide ? hotplug[i] : -1, POLLIN, 0 };
}

/* True at a tick, false when the counting is over. */
static bool
wait_for_tick(struct run *run)
{
	struct pollfd	*fds = run->fds;
	struct job	*job = run->job;

	while (!ticker_wait(&run->ticker, fds, nitems(run->fds))) {
		if (fds[POLL_SIGNALS].revents != 0)
			signals_handle();
		if (fds[POLL_HOTPLUG].revents | fds[POLL_HOTPLUG + 1].revents)
			follow_cpus(run);
		job->target_ended = fds[POLL_TARGET].revents != 0 &&
		    target_has_ended(&job->target, &fds[POLL_TARGET]);
		if (job->target_ended || (run->command != NULL ?
		    !command_is_running() : signals_stop() != 0))
			return false;
	}
	return true;
}

static int
run_pass(struct job *job, const struct command *c, unsigned int pass,
    struct result *r)
{
	struct run		 run = { job, c, .result = r };
	const struct options	*o = job->options;
	const struct ending	*end;
	uint64_t		 ticks = 0;
	bool			 subject = job->target.scope == SCOPE_COMMAND;
	bool			 more, cut_short;

	watch(&run);
	if (c != NULL)
		orphans_adopt();
	job_open(job, &run.session, pass);
	open_output(job);
	session_start(&run.session);
	session_settle(&run.session);
	ticker_start(&run.ticker, o->wait_ns);
	run.sampled_at = run.ticker.start;
	if (c != NULL)
		command_start(c);
	do {
		more = wait_for_tick(&run);
		sample(&run, subject && !more ? command_finish(false) : NULL);
		if (o->wait_ns != 0)
			report_result(job, c, r);
	} while (more && ++ticks != o->intervals);
	if (o->form != FORM_COUNT || job->npasses > 1)
		session_anchor(&run.session);
	session_close(&run.session);
	if (c == NULL)
		return 0;
	/* A command that only sets how long to count has served its turn. */
	cut_short = !subject && command_is_running();
	end = command_finish(cut_short);
	return cut_short && signals_stop() == 0 ? 0 : end->status;
}

static struct input
note_input(void)
{
	struct input	in = { lseek(STDIN_FILENO, 0, SEEK_CUR), false, -1 };
	struct stat	st;
	int		fd;

	in.is_pipe = fstat(STDIN_FILENO, &st) == 0 && S_ISFIFO(st.st_mode);
	if (in.is_pipe &&
	    (fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) != -1 &&
	    inotify_add_watch(fd, "/proc/self/fd/0", IN_ACCESS) != -1)
		in.watch = fd;
	return in;
}

/* Each pass must do the same work, so it must get the same input. */
static void
restore_input(const struct input *in)
{
	struct inotify_event	access;

	if (in->offset != -1)
		lseek(STDIN_FILENO, in->offset, SEEK_SET);
	else if (in->is_pipe && (in->watch == -1 ||
	    read(in->watch, &access, sizeof(access)) > 0))
		die("-X must run the command again, but it takes its input "
		    "from a pipe; give it a file");
}

/* Someone else's counters have left less room than the plan assumed. */
static bool
was_multiplexed(const struct job *job, const struct result *r,
    unsigned int pass)
{
	size_t	i, n = job->events.n;

	for (i = 0; i < r->nrows * n; i++)
		if (r->v[i].cpu != ABSENT && job->pass[i % n] == pass &&
		    r->v[i].running < r->v[i].enabled - r->v[i].enabled / 1000)
			return true;
	return false;
}

int
measure(struct job *job, const struct command *c, struct result *r)
{
	static bool	told;
	struct result	first = { 0 };
	struct input	input = { .offset = -1 };
	unsigned int	pass = 0;
	int		status = 0, last;

	result_clear(r, job->events.n);
	if (!job->options->exact)
		return run_pass(job, c, 0, r);
	if (!c->no_input)
		input = note_input();
	for (;;) {
		last = run_pass(job, c, pass, r);
		if (status == 0)
			status = last;
		if (pass == 0)
			first = *r;
		if (!was_multiplexed(job, r, pass))
			pass++;
		else if (!job_split(job, pass)) {
			if (!told)
				job_note(job, "others hold the counters that "
				    "-X needs; pctr -x frees the standing "
				    "ones");
			told = true;
			pass++;
		}
		if (pass == job->npasses || job->target_ended ||
		    signals_stop() != 0)
			break;
		restore_input(&input);
	}
	result_abandon(r, job, pass);
	r->elapsed = first.elapsed;
	r->user = first.user;
	r->system = first.system;
	return status;
}
