# The SQL tests start a real MySQL of their own, on a socket. Debian has only MariaDB.
mysql_home=${XDG_CACHE_HOME:-$HOME/.cache}/grader-ci/mysql
[ -x "$mysql_home/bin/mysqld" ] ||
  micromamba create --yes --quiet --prefix "$mysql_home" --channel conda-forge 'mysql-server>=9,<10'
export MYSQLD=$mysql_home/bin/mysqld
