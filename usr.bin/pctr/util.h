/* SPDX-License-Identifier: ISC */

#ifndef UTIL_H
#define UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

#define nitems(a)	(sizeof(a) / sizeof((a)[0]))
#define PRINTF(f, a)	__attribute__((__format__(__printf__, f, a)))

/*
 * Messages are one line, whatever text of the user's they quote.  A function
 * that can meet bad input returns fail(), which is -1, and leaves it to its
 * caller to show failure(); failure() may be an argument of the next fail().
 */
extern int	 failure_status;	/* what die() exits with */

void		 set_failure(const char *, ...) PRINTF(1, 2);
#define fail(...)	(set_failure(__VA_ARGS__), -1)
const char	*failure(void);
void		 note(const char *, ...) PRINTF(1, 2);
_Noreturn void	 die(const char *, ...) PRINTF(1, 2);

/* Length of the UTF-8 character at s, or 0 if it is malformed or NUL. */
size_t		 utf8_length(const char *);
/* Write text with control characters and malformed bytes as '?'. */
void		 put_text(FILE *, const char *);

/*
 * Memory is zeroed by xcalloc() and never NULL.  It need not be freed, except
 * in a loop; xfree_since(xmark()) lets a long-lived caller drop a batch.
 */
void		*xcalloc(size_t, size_t);
void		*xreallocarray(void *, size_t, size_t);
/* Make room for element n of an array that holds n, and zero it. */
void		*xappend(void *, size_t, size_t);
char		*xstrdup(const char *);
char		*xstrndup(const char *, size_t);
char		*xasprintf(const char *, ...) PRINTF(1, 2);
void		 xfree(void *);
uint64_t	 xmark(void);
void		 xfree_since(uint64_t);

/* A whole string of digits in the base (0: as in C), at most max; or -1. */
int		 parse_uint(const char *, int, uint64_t, uint64_t *);
/* A small file such as sysfs has, less its last newline; or -1 and errno. */
int		 read_value(char *, size_t, const char *, ...) PRINTF(3, 4);
/* Nanoseconds on a clock, or 0 if it cannot be read. */
uint64_t	 clock_ns(clockid_t);
uint64_t	 monotonic_ns(void);

#endif /* UTIL_H */
