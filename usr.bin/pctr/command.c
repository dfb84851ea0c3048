/* SPDX-License-Identifier: ISC */

#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <paths.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "command.h"
#include "perf.h"

#define EXIT_CANNOT_RUN	126
#define EXIT_NOT_FOUND	127
#define DEFAULT_PATH	"/usr/local/bin:/usr/bin:/bin"

static sigset_t		given_mask;
static bool		given_sigchld_ignored;
static int		signal_fd = -1;
static int		stop_signal;
static int		overruled;	/* a signal that the command ignored */
static bool		stop_was_typed;
static bool		told_to_stop;
static bool		with_orphans;	/* until none is left */
static pid_t		child;
static struct ending	ending;

static _Noreturn void
cannot_run(const char *name, int error)
{
	failure_status = error == ENOENT || error == ENOTDIR ? EXIT_NOT_FOUND :
	    EXIT_CANNOT_RUN;
	die("%s: %s", name, error == ENOENT && strchr(name, '/') == NULL ?
	    "command not found" : strerror(error));
}

static int
runnable(const char *path)
{
	struct stat	st;

	if (stat(path, &st) == -1)
		return errno;
	return S_ISREG(st.st_mode) && access(path, X_OK) == 0 ? 0 : EACCES;
}

/* Searching once, and not in each child, keeps it out of the time measured. */
static const char *
search_path(const char *name)
{
	const char	*dir;
	char		 path[PATH_MAX];
	struct stat	 st;
	int		 len, error = ENOENT;

	if (strchr(name, '/') != NULL) {
		if ((error = runnable(name)) != 0)
			cannot_run(name, error);
		return name;
	}
	if ((dir = getenv("PATH")) == NULL)
		dir = DEFAULT_PATH;
	for (;; dir += len + 1) {
		len = (int)strcspn(dir, ":");
		if (snprintf(path, sizeof(path), "%.*s/%s", len ? len : 1,
		    len ? dir : ".", name) < (int)sizeof(path) &&
		    stat(path, &st) == 0 && S_ISREG(st.st_mode)) {
			if (access(path, X_OK) == 0)
				return xstrdup(path);
			error = EACCES;
		}
		if (dir[len] == '\0')
			cannot_run(name, error);
	}
}

void
command_find(struct command *c, char **argv, const struct options *o)
{
	const char	 *path = search_path(*argv);
	char		**word, *title;
	size_t		  size = 1;

	for (word = argv; *word != NULL; word++)
		size += strlen(*word) + 1;
	title = xcalloc(size, 1);
	*c = (struct command){ argv, path, title, o->form != FORM_COUNT,
	    o->with_orphans };
	for (word = argv; *word != NULL; word++)
		title = stpcpy(stpcpy(title, word == argv ? "" : " "), *word);
}

bool
command_is_privileged(const struct command *c)
{
	struct stat	st;

	if (stat(c->path, &st) == -1)
		return false;
	return ((st.st_mode & S_ISUID) && st.st_uid != geteuid()) ||
	    ((st.st_mode & S_ISGID) && st.st_gid != getegid()) ||
	    (geteuid() != 0 && (access(c->path, R_OK) == -1 ||
	    getxattr(c->path, "security.capability", NULL, 0) > 0));
}

/* In the child, which until it execs borrows our memory. */
static int
become(const struct command *c, int input)
{
	if (input == STDIN_FILENO ? fcntl(input, F_SETFD, 0) == -1 :
	    input != -1 && dup2(input, STDIN_FILENO) == -1)
		return errno;
	if (given_sigchld_ignored)
		signal(SIGCHLD, SIG_IGN);
	perf_restore_limit();
	sigprocmask(SIG_SETMASK, &given_mask, NULL);
	execvp(c->path, c->argv);
	return errno;
}

static bool
child_ignores(int sig)
{
	char	status[8192], *line;

	return read_value(status, sizeof(status), "/proc/%d/status",
	    (int)child) == 0 && (line = strstr(status, "\nSigIgn:")) != NULL &&
	    (strtoull(line + strlen("\nSigIgn:"), NULL, 16) >> (sig - 1) & 1);
}

/* A command that catches the signal takes its time; one that is deaf dies. */
static void
stop_child(int sig)
{
	if (!told_to_stop)
		orphans_release_daemons();
	told_to_stop = true;
	if (child == 0)
		return;
	if (child_ignores(sig)) {
		overruled = sig;
		sig = child_ignores(SIGTERM) ? SIGKILL : SIGTERM;
	}
	kill(child, sig);
	kill(child, SIGCONT);
}

/* posix_spawn() can neither restore a limit nor leave all signals alone. */
void
command_start(const struct command *c)
{
	static int		null = -1;
	static volatile int	error;
	pid_t			pid;

	if (c->no_input && null == -1 &&
	    (null = open(_PATH_DEVNULL, O_RDONLY | O_CLOEXEC)) == -1)
		die("%s: %s", _PATH_DEVNULL, strerror(errno));
	/* The terminal cannot have sent these to the command. */
	signals_handle();
	/* NOLINTBEGIN(clang-analyzer-*fork) */
	if ((pid = vfork()) == 0) {
		error = become(c, c->no_input ? null : -1);
		_exit(EXIT_CANNOT_RUN);
	}
	/* NOLINTEND(clang-analyzer-*fork) */
	if (pid == -1)
		die("cannot start %s: %s", *c->argv, strerror(errno));
	if (error != 0) {
		waitpid(pid, NULL, 0);
		cannot_run(c->path, error);
	}
	child = pid;
	with_orphans = c->with_orphans;
	ending = (struct ending){ 0 };
	if (stop_signal != 0)
		stop_child(stop_signal);
}

bool
command_is_running(void)
{
	return child != 0 || (with_orphans && !told_to_stop);
}

uint64_t
command_cpu_time(void)
{
	clockid_t	clock;

	if (child == 0 || clock_getcpuclockid(child, &clock) != 0)
		return 0;
	return clock_ns(clock);
}

static uint64_t
nanoseconds(struct timeval tv)
{
	return (uint64_t)tv.tv_sec * 1000000000 + (uint64_t)tv.tv_usec * 1000;
}

static void
take_status(int status)
{
	child = 0;
	if (!WIFSIGNALED(status)) {
		ending.status = WEXITSTATUS(status);
		return;
	}
	ending.status = EXIT_SIGNAL +
	    (overruled != 0 ? overruled : WTERMSIG(status));
	if (WTERMSIG(status) == stop_signal)
		stop_child(stop_signal);
}

static void
reap(void)
{
	struct rusage	usage;
	pid_t		pid;
	int		status;

	while ((pid = wait4(-1, &status, WNOHANG, &usage)) > 0) {
		if (pid == child)
			take_status(status);
		else if (!orphans_include(pid))
			continue;
		ending.user += nanoseconds(usage.ru_utime);
		ending.system += nanoseconds(usage.ru_stime);
		ending.faults += (uint64_t)(usage.ru_minflt + usage.ru_majflt);
		ending.switches += (uint64_t)(usage.ru_nvcsw + usage.ru_nivcsw);
	}
	if (with_orphans && child == 0)
		with_orphans = orphans_remain();
}

const struct ending *
command_finish(bool hasten)
{
	struct pollfd	pfd = { signal_fd, POLLIN, 0 };

	if (command_is_running() && hasten)
		stop_child(SIGTERM);
	while (command_is_running()) {
		poll(&pfd, 1, -1);
		signals_handle();
	}
	if (told_to_stop)
		orphans_end();
	told_to_stop = with_orphans = false;
	return &ending;
}

/* A failure of ours is no reason to cut the user's work short. */
static void
outlast_child(void)
{
	command_finish(false);
}

static bool
is_ignored(int sig)
{
	struct sigaction	sa;

	return sigaction(sig, NULL, &sa) == 0 && sa.sa_handler == SIG_IGN;
}

int
signals_catch(bool with_command)
{
	sigset_t	set;

	sigemptyset(&set);
	sigaddset(&set, SIGHUP);
	sigaddset(&set, SIGINT);
	sigaddset(&set, SIGTERM);
	if (with_command) {
		sigaddset(&set, SIGALRM);
		sigaddset(&set, SIGCHLD);
		sigaddset(&set, SIGPIPE);
		sigaddset(&set, SIGQUIT);
		sigaddset(&set, SIGUSR1);
		sigaddset(&set, SIGUSR2);
		sigaddset(&set, SIGXFSZ);
		given_sigchld_ignored = signal(SIGCHLD, SIG_DFL) == SIG_IGN;
		atexit(outlast_child);
	}
	sigprocmask(SIG_BLOCK, &set, &given_mask);
	if ((signal_fd = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK)) == -1)
		die("signalfd: %s", strerror(errno));
	return signal_fd;
}

static void
handle(int sig, bool from_kernel)
{
	/* The terminal sends these to a command in our group as well. */
	bool	typed = from_kernel && (sig == SIGINT || sig == SIGQUIT);

	if (sig == SIGCHLD)
		reap();
	else if (sig == SIGALRM || sig == SIGUSR1 || sig == SIGUSR2) {
		if (child != 0)
			kill(child, sig);
	} else if (sig == SIGPIPE || sig == SIGXFSZ)
		return;		/* the write has failed, and says so */
	else if (!((typed || sig == SIGHUP) && is_ignored(sig))) {
		stop_signal = sig;
		stop_was_typed = typed;
		if (command_is_running() &&
		    !(typed && child != 0 && getpgid(child) == getpgrp()))
			stop_child(sig);
	}
}

void
signals_handle(void)
{
	struct signalfd_siginfo	info[8];
	ssize_t			i, n;

	n = read(signal_fd, info, sizeof(info)) / (ssize_t)sizeof(*info);
	for (i = 0; i < n; i++)
		handle((int)info[i].ssi_signo, info[i].ssi_code == SI_KERNEL);
}

int
signals_stop(void)
{
	return stop_signal;
}

void
signals_echo(int status)
{
	if (stop_was_typed && status == EXIT_SIGNAL + SIGINT) {
		sigprocmask(SIG_SETMASK, &given_mask, NULL);
		raise(SIGINT);
	}
}
