/* SPDX-License-Identifier: ISC */

/* The keeper's life: leaving its caller, and serving without ever blocking. */

#include <sys/epoll.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <paths.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "keeper.h"
#include "perf.h"
#include "proc.h"

#define NEW_SOCKET	KEEPER_SOCKET ".new"
/* As many as fit in the descriptors kept spare; the oldest gives way. */
#define CLIENTS_MAX	48
/* Linux tallies a suspend only after it has let us run again. */
#define SECOND_LOOK_MS	1000

enum { POLL_LISTENER, POLL_RUNDIR, POLL_HOTPLUG,
    POLL_CLIENTS = POLL_HOTPLUG + HOTPLUG_NFDS };

struct client {
	int		fd;
	bool		founder;
	struct wire	in, out;
	size_t		sent;
};

static struct client	clients[CLIENTS_MAX];
static size_t		nclients;
static int		rundir;
static ino_t		socket_inode;

static bool
socket_is_ours(void)
{
	struct stat	st;

	return fstatat(rundir, KEEPER_SOCKET, &st, 0) == 0 &&
	    st.st_ino == socket_inode;
}

static void
withdraw(void)
{
	if (socket_is_ours())
		unlinkat(rundir, KEEPER_SOCKET, 0);
}

static void
drop_client(size_t i)
{
	close(clients[i].fd);
	xfree(clients[i].in.data);
	xfree(clients[i].out.data);
	memmove(clients + i, clients + i + 1,
	    (--nclients - i) * sizeof(*clients));
}

/* A new keeper may well hear from a reader before its founder has spoken. */
static bool
is_needed(void)
{
	return !slots_are_empty() ||
	    (nclients > 0 && clients->founder && clients->out.size == 0);
}

static void
answer(struct client *c, const struct header *request)
{
	struct header	reply = { .code = EPROTO };
	struct wire	body = { .data = c->in.data + sizeof(*request),
	    .size = request->size, .unpacking = true };

	wire_bytes(&c->out, &reply, sizeof(reply));
	if (request->magic == KEEPER_MAGIC && request->size <= REQUEST_MAX)
		reply = slots_answer((enum request)request->code, &body,
		    &c->out);
	reply.magic = KEEPER_MAGIC;
	reply.size = (uint32_t)(c->out.size - sizeof(reply));
	memcpy(c->out.data, &reply, sizeof(reply));
	/* Before the reply, so that whoever comes next finds no socket. */
	if (!is_needed())
		withdraw();
}

/* Go as far as it can without waiting.  False when the client is done with. */
static bool
serve_client(struct client *c)
{
	struct header	request;
	char		chunk[16384];
	ssize_t		n;

	while (c->out.size == 0) {
		if ((n = recv(c->fd, chunk, sizeof(chunk), MSG_DONTWAIT)) <= 0)
			return n == -1 && errno == EAGAIN;
		wire_bytes(&c->in, chunk, (size_t)n);
		if (c->in.size < sizeof(request))
			continue;
		memcpy(&request, c->in.data, sizeof(request));
		if (request.magic == KEEPER_MAGIC &&
		    request.size <= REQUEST_MAX &&
		    c->in.size - sizeof(request) < request.size)
			continue;
		/* One that gave up waiting has said that nothing changed. */
		if (request.code != REQUEST_READ &&
		    recv(c->fd, chunk, 1, MSG_DONTWAIT) == 0)
			return false;
		answer(c, &request);
	}
	if ((n = send(c->fd, c->out.data + c->sent, c->out.size - c->sent,
	    MSG_DONTWAIT | MSG_NOSIGNAL)) == -1)
		return errno == EAGAIN;
	return (c->sent += (size_t)n) < c->out.size;
}

static void
admit(int listener)
{
	int	fd;

	if ((fd = accept(listener, NULL, NULL)) == -1)
		return;
	if (peer_process(fd) == -1) {
		close(fd);
		return;
	}
	if (nclients == CLIENTS_MAX)
		drop_client(0);
	clients[nclients++] = (struct client){ .fd = fd };
	if (!serve_client(&clients[nclients - 1]))
		drop_client(nclients - 1);
}

/* The socket gets its name only once it listens: a refusal then means death. */
static int
listen_in_rundir(void)
{
	struct sockaddr_un	address = rundir_address(rundir, NEW_SOCKET);
	struct stat		st;
	int			fd;

	unlinkat(rundir, NEW_SOCKET, 0);
	if ((fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0)) == -1 ||
	    bind(fd, (struct sockaddr *)&address, sizeof(address)) == -1 ||
	    listen(fd, SOMAXCONN) == -1 ||
	    fstatat(rundir, NEW_SOCKET, &st, 0) == -1 ||
	    renameat(rundir, NEW_SOCKET, rundir, KEEPER_SOCKET) == -1)
		return -1;
	socket_inode = st.st_ino;
	return fd;
}

/* With its socket gone nobody could ever read or stop it. */
static int
watch_rundir(void)
{
	int	fd = inotify_init1(IN_NONBLOCK);

	inotify_add_watch(fd, rundir_address(rundir, "").sun_path,
	    IN_DELETE | IN_MOVE);
	return fd;
}

/*
 * A suspend that is brief, or given up, takes the CPUs offline but moves no
 * clock.  It does freeze us, which epoll_wait() shows and poll() hides.
 */
static void
rest(int any)
{
	struct epoll_event	event;
	int			n, ms = -1;

	while ((n = epoll_wait(any, &event, 1, ms)) == 0 ||
	    (n == -1 && errno == EINTR)) {
		slots_follow_cpus(true);
		ms = n == 0 ? -1 : SECOND_LOOK_MS;
	}
}

static void
serve(int listener)
{
	struct pollfd	fds[POLL_CLIENTS + CLIENTS_MAX];
	char		changes[4096];
	size_t		i;
	int		hotplug[HOTPLUG_NFDS], any = epoll_create1(0);

	hotplug_listen(hotplug);
	fds[POLL_LISTENER] = (struct pollfd){ listener, POLLIN, 0 };
	fds[POLL_RUNDIR] = (struct pollfd){ watch_rundir(), POLLIN, 0 };
	for (i = 0; i < HOTPLUG_NFDS; i++)
		fds[POLL_HOTPLUG + i] =
		    (struct pollfd){ hotplug[i], POLLIN, 0 };
	for (i = 0; i < POLL_CLIENTS; i++)
		if (fds[i].fd != -1 && epoll_ctl(any, EPOLL_CTL_ADD, fds[i].fd,
		    &(struct epoll_event){ .events = EPOLLIN }) == -1)
			any = -1;
	while (is_needed()) {
		if (nclients == 0)
			rest(any);
		for (i = 0; i < nclients; i++)
			fds[POLL_CLIENTS + i] = (struct pollfd){ clients[i].fd,
			    clients[i].out.size == 0 ? POLLIN : POLLOUT, 0 };
		if (poll(fds, POLL_CLIENTS + nclients, -1) == -1)
			continue;
		if (fds[POLL_RUNDIR].revents != 0 && (read(fds[POLL_RUNDIR].fd,
		    changes, sizeof(changes)) == -1 || !socket_is_ours()))
			return;
		if (fds[POLL_HOTPLUG].revents | fds[POLL_HOTPLUG + 1].revents) {
			hotplug_drain(hotplug);
			slots_follow_cpus(true);
		}
		for (i = nclients; i-- > 0;)
			if (fds[POLL_CLIENTS + i].revents != 0 &&
			    !serve_client(&clients[i]))
				drop_client(i);
		if (fds[POLL_LISTENER].revents != 0)
			admit(listener);
	}
	withdraw();
}

/* When a login ends, systemd may kill whatever is left in its cgroup. */
static void
leave_login(void)
{
	static const char *const roots[] = { "", "/unified", "/systemd" };
	char	 text[4096], *path;
	size_t	 i;
	int	 fd;

	if (read_value(text, sizeof(text), "/proc/self/cgroup") == -1 ||
	    strstr(text, ":/user.slice/") == NULL)
		return;
	for (i = 0; i < nitems(roots); i++) {
		path = xasprintf("/sys/fs/cgroup%s/cgroup.procs", roots[i]);
		if ((fd = open(path, O_WRONLY)) != -1) {
			dprintf(fd, "0\n");
			close(fd);
		}
	}
}

/* Let go of everything that is the caller's, its lock included. */
static int
detach(int founder, int dir)
{
	struct pids	fds = proc_list("/proc/self/fd");
	sigset_t	none;
	size_t		i;
	int		null, sig;

	if ((rundir = openat(dir, ".", O_PATH | O_DIRECTORY)) == -1 ||
	    (null = open(_PATH_DEVNULL, O_RDWR)) == -1 || chdir("/") == -1)
		return -1;
	for (i = 0; i <= STDERR_FILENO; i++)
		dup2(null, (int)i);
	close(null);
	for (i = 0; i < fds.n; i++)
		if (fds.v[i] > STDERR_FILENO && fds.v[i] != founder &&
		    fds.v[i] != rundir)
			close(fds.v[i]);
	for (sig = 1; sig < NSIG; sig++)
		signal(sig, sig == SIGHUP ? SIG_IGN : SIG_DFL);
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	umask(077);
	leave_login();
	return 0;
}

/* A directory made for us is closed to others; a shared one is left alone. */
static void
close_if_empty(int dir)
{
	struct dirent	*entry;
	DIR		*stream;
	int		 n = 0;

	if ((stream = opendir(rundir_address(dir, "").sun_path)) == NULL)
		return;
	while ((entry = readdir(stream)) != NULL)
		n += strcmp(entry->d_name, ".") != 0 &&
		    strcmp(entry->d_name, "..") != 0;
	closedir(stream);
	if (n == 0)
		fchmod(dir, 0700);
}

static _Noreturn void
live(int founder, int dir)
{
	struct header	excuse = { KEEPER_MAGIC, 0, 0, UINT32_MAX };
	int		listener;

	if (detach(founder, dir) == 0 &&
	    (listener = listen_in_rundir()) != -1) {
		clients[nclients++] =
		    (struct client){ .fd = founder, .founder = true };
		serve(listener);
		_exit(0);
	}
	excuse.code = (uint32_t)errno;
	send(founder, &excuse, sizeof(excuse), MSG_NOSIGNAL);
	_exit(1);
}

int
keeper_start(int dir)
{
	int	pair[2];
	pid_t	pid;

	close_if_empty(dir);
	if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == -1 ||
	    (pid = fork()) == -1)
		return fail("cannot start the keeper: %s", strerror(errno));
	if (pid == 0) {
		if (setsid() != -1 && fork() == 0)
			live(pair[1], dir);
		_exit(0);
	}
	close(pair[1]);
	waitpid(pid, NULL, 0);
	return pair[0];
}
