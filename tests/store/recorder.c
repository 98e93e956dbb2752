/* Loaded with LD_PRELOAD, this logs a program's writes and syncs for power_cut.py to replay.
 *
 * It follows the files under $RECORDER_ROOT by inode, and appends to $RECORDER_LOG. An entry is
 * four 64-bit numbers (kind, inode, offset, size) and then `size` bytes.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void note(int kind, int64_t inode, int64_t offset, const void *bytes, int64_t size) {
    static int log = -1;
    int64_t head[] = {kind, inode, offset, size};
    if (log < 0) log = open(getenv("RECORDER_LOG"), O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (syscall(SYS_write, log, head, sizeof head) < 0 || syscall(SYS_write, log, bytes, size) < 0)
        abort();
}

/* Keeps a file open for good, so that its inode is never given to another. */
static struct stat pin(int folder, const char *path) {
    static ino_t pinned[256];
    static int count;
    struct stat about;
    if (fstatat(folder, path, &about, 0) || count == 256) abort();
    for (int i = 0; i < count; i++)
        if (pinned[i] == about.st_ino) return about;
    pinned[count++] = about.st_ino;
    if (openat(folder, path, O_PATH) < 0) abort();
    return about;
}

/* The inode behind a descriptor, or 0 if it is outside the root. */
static int64_t followed(int fd) {
    char link[32], path[PATH_MAX] = "";
    const char *root = getenv("RECORDER_ROOT");
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (readlink(link, path, sizeof path - 1) < 0 || strncmp(path, root, strlen(root))) return 0;
    return pin(AT_FDCWD, link).st_ino;
}

static ssize_t wrote(int fd, const void *bytes, ssize_t size, int64_t offset) {
    int64_t inode = followed(fd);
    if (size > 0 && (inode || fd == STDOUT_FILENO))
        note(inode ? 'W' : 'P', inode, offset, bytes, size);
    return size;
}

/* A folder's sync is logged with the entries that it makes durable. */
static int synced(int fd, int failed) {
    int64_t inode = followed(fd);
    if (failed || !inode) return failed;
    struct dirent **entries;
    int count = scandirat(fd, ".", &entries, NULL, NULL);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!strcmp(name, ".") || !strcmp(name, "..")) continue;
        struct stat about = pin(fd, name);
        note('E', about.st_ino, S_ISDIR(about.st_mode), name, strlen(name));
    }
    note(count < 0 ? 'S' : 'D', inode, 0, "", 0);
    return 0;
}

ssize_t write(int fd, const void *bytes, size_t size) {
    ssize_t done = syscall(SYS_write, fd, bytes, size);
    return done < 0 ? done : wrote(fd, bytes, done, lseek(fd, 0, SEEK_CUR) - done);
}

ssize_t pwrite64(int fd, const void *bytes, size_t size, off64_t offset) {
    ssize_t done = syscall(SYS_pwrite64, fd, bytes, size, offset);
    return done < 0 ? done : wrote(fd, bytes, done, offset);
}

int ftruncate64(int fd, off64_t size) {
    int64_t inode = followed(fd);
    if (inode) note('T', inode, size, "", 0);
    return syscall(SYS_ftruncate, fd, size);
}

ssize_t pwrite(int fd, const void *bytes, size_t size, off_t at) {
    return pwrite64(fd, bytes, size, at);
}
int ftruncate(int fd, off_t size) { return ftruncate64(fd, size); }
int fsync(int fd) { return synced(fd, syscall(SYS_fsync, fd)); }
int fdatasync(int fd) { return synced(fd, syscall(SYS_fdatasync, fd)); }
