/* SPDX-License-Identifier: ISC */

/*
 * Comes first in every source of the fuzzer, so that no fuzzed text can name a
 * file other than the input itself or, for reading, one in sysfs.
 */

#ifndef CONFINE_H
#define CONFINE_H

#include <sys/stat.h>

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The path to use in its place; for a forbidden one, "", which is no file. */
const char	*confine(const char *);

#define access(path, how)	access(confine(path), how)
#define fopen(path, how)	fopen(confine(path), "re")
#define open(path, how)		open(confine(path), O_RDONLY | O_CLOEXEC)
#define opendir(path)		opendir(confine(path))
#define realpath(path, to)	realpath(confine(path), to)
#define scandir(path, ...)	scandir(confine(path), __VA_ARGS__)
#define stat(path, st)		stat(confine(path), st)

#endif /* CONFINE_H */
