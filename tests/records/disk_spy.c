/* An LD_PRELOAD library that logs every call which changes a file under $SPY_FOLDER to $SPY_LOG, as a line
 * "call<tab>path<tab>argument<tab>size" followed by the written bytes. $SPY_SYNC_MS makes syncs slow. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static void note(const char *call, const char *path, const char *argument, const void *data, size_t size) {
    const char *folder = getenv("SPY_FOLDER"), *name = getenv("SPY_LOG");
    if (!folder || !name || strncmp(path, folder, strlen(folder))) return;
    FILE *log = fopen(name, "ab");
    if (!log) abort();
    fprintf(log, "%s\t%s\t%s\t%zu\n", call, path, argument, size);
    fwrite(data, 1, size, log);
    fclose(log);
}

static void note_open_file(const char *call, int fd, long long number, const void *data, size_t size) {
    char link[64], argument[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    snprintf(argument, sizeof argument, "%lld", number);
    if (readlink(link, path, sizeof path - 1) > 0) note(call, path, argument, data, size);
}

static int synced(int fd, int status) {
    if (getenv("SPY_SYNC_MS")) usleep(1000 * atoi(getenv("SPY_SYNC_MS")));
    if (!status) note_open_file("sync", fd, 0, "", 0);
    return status;
}

int open64(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    int fd = REAL(open64)(path, flags, flags & O_CREAT ? va_arg(more, int) : 0);
    va_end(more);
    if (fd >= 0 && flags & O_CREAT) note_open_file("create", fd, 0, "", 0);
    return fd;
}

ssize_t pwrite64(int fd, const void *data, size_t size, off64_t offset) {
    ssize_t written = REAL(pwrite64)(fd, data, size, offset);
    if (written > 0) note_open_file("write", fd, offset, data, written);
    return written;
}

ssize_t write(int fd, const void *data, size_t size) {
    ssize_t written = REAL(write)(fd, data, size);
    if (written > 0) note_open_file("write", fd, lseek(fd, 0, SEEK_CUR) - written, data, written);
    return written;
}

int ftruncate64(int fd, off64_t length) {
    int status = REAL(ftruncate64)(fd, length);
    if (!status) note_open_file("truncate", fd, length, "", 0);
    return status;
}

int fsync(int fd) { return synced(fd, REAL(fsync)(fd)); }

int fdatasync(int fd) { return synced(fd, REAL(fdatasync)(fd)); }

int unlink(const char *path) {
    int status = REAL(unlink)(path);
    if (!status) note("unlink", path, "", "", 0);
    return status;
}

int rename(const char *path, const char *target) {
    int status = REAL(rename)(path, target);
    if (!status) note("rename", path, target, "", 0);
    return status;
}
