/* SPDX-License-Identifier: ISC */

/* Running a command as if pctr were not there, and being told to stop. */

#ifndef COMMAND_H
#define COMMAND_H

#include <sys/types.h>
#include <sys/resource.h>

#include "util.h"

#define EXIT_SIGNAL	128

struct command {
	char		**argv;
	const char	 *path;
	const char	 *title;	/* its words, for reports */
	bool		  no_input;	/* it reads /dev/null */
};

/* How the last command ended. */
struct ending {
	int		status;		/* as a shell would give it */
	struct rusage	usage;
};

/* Exits as a shell would if there is no such command to run. */
void	command_find(struct command *, char **);
/* Whether running it changes who we are, at which Linux drops its counters. */
bool	command_is_privileged(const struct command *);
void	command_start(const struct command *);
bool	command_is_running(void);
/* Wait until it is over, asking it to be if the flag is set. */
const struct ending *command_finish(bool);

/*
 * From here on signals come by the descriptor returned, and signals_handle()
 * acts on those waiting.  The flag says that there will be a command.
 */
int	signals_catch(bool);
void	signals_handle(void);
/* The signal that told us to stop, or 0. */
int	signals_stop(void);

/* orphans.c: what a command leaves behind when it is told to stop. */
void	orphans_adopt(pid_t);
void	orphans_end(void);

#endif /* COMMAND_H */
