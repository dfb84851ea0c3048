/* SPDX-License-Identifier: ISC */

#include <sys/stat.h>

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "keeper.h"

#define DEFAULT_RUNDIR	"/run/pctr"

const char *
rundir_path(void)
{
	const char	*path = getenv("PCTR_RUNDIR");

	return path != NULL && *path != '\0' ? path : DEFAULT_RUNDIR;
}

static int
refuse(int error, const char *why)
{
	set_failure("%s: %s", rundir_path(), why);
	errno = error;
	return -1;
}

int
rundir_open(bool create)
{
	const char	*path = rundir_path();
	struct stat	 st;
	int		 fd, error;

	if (create && mkdir(path, 0700) == -1 && errno != EEXIST)
		fd = -1;
	else
		fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd == -1) {
		error = errno;
		/* One who could not make it could not look into it either. */
		if (error == ENOENT && geteuid() != 0 &&
		    access(dirname(xstrdup(path)), W_OK) == -1 &&
		    errno != ENOENT)
			error = EACCES;
		return refuse(error, error != EACCES ? strerror(error) :
		    "permission denied; standing counters need root, but "
		    "pctr command counts a command of your own");
	}
	if (fstat(fd, &st) == 0 && st.st_uid == geteuid() &&
	    !(st.st_mode & (S_IWGRP | S_IWOTH)))
		return fd;
	close(fd);
	return refuse(EPERM, "someone else owns this directory or can write "
	    "it; set PCTR_RUNDIR to one that is yours alone, of mode 700");
}

/* By descriptor: the directory is the one checked, and its path any length. */
struct sockaddr_un
rundir_address(int dir, const char *name)
{
	struct sockaddr_un	address = { .sun_family = AF_UNIX };

	snprintf(address.sun_path, sizeof(address.sun_path),
	    "/proc/self/fd/%d/%s", dir, name);
	return address;
}

pid_t
peer_process(int fd)
{
	struct ucred	peer;
	socklen_t	size = sizeof(peer);

	if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == -1 ||
	    peer.uid != geteuid())
		return -1;
	return peer.pid;
}
