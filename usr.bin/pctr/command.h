/* SPDX-License-Identifier: ISC */

/* Running a command as if pctr were not there, and being told to stop. */

#ifndef COMMAND_H
#define COMMAND_H

#include <sys/types.h>

#include "options.h"

#define EXIT_SIGNAL	128

struct command {
	char		**argv;
	const char	 *path;
	const char	 *title;	/* its words, for reports */
	bool		  no_input;	/* it reads /dev/null */
	bool		  with_orphans;	/* it lasts as long as they do */
};

/* How the last command ended. */
struct ending {
	int		status;		/* as a shell would give it */
	/* With those of its descendants that have ended. */
	uint64_t	user, system;	/* nanoseconds */
	uint64_t	faults, switches;
};

/* Exits as a shell would if there is no such command to run. */
void	command_find(struct command *, char **, const struct options *);
/* Whether running it changes who we are, at which Linux drops its counters. */
bool	command_is_privileged(const struct command *);
void	command_start(const struct command *);
bool	command_is_running(void);
/* So far, in nanoseconds, without its children's; 0 once it has ended. */
uint64_t command_cpu_time(void);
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
/* Die if that is the status of a typed interrupt, so that a loop ends too. */
void	signals_echo(int);

/* orphans.c: what a command leaves behind.  Adopt before each command. */
void	orphans_adopt(void);
/* Whether a child of ours descends from the command. */
bool	orphans_include(pid_t);
bool	orphans_remain(void);
/* Leave out of it those that by now are in a session of their own. */
void	orphans_release_daemons(void);
void	orphans_end(void);

#endif /* COMMAND_H */
