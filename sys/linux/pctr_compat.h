/* SPDX-License-Identifier: ISC */

/* Included ahead of every file, so that the core names no header of Linux. */

#ifndef _PCTR_COMPAT_H_
#define _PCTR_COMPAT_H_

#include <linux/errno.h>
#include <linux/ioctl.h>
#include <linux/nospec.h>
#include <linux/string.h>
#include <linux/types.h>

#define pctr_os_index(index, size)	array_index_nospec(index, size)

#endif /* _PCTR_COMPAT_H_ */
