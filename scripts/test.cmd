@echo off
rem PowerShell and cmd run this file for scripts/test. It hands over to the Python script of that name.
setlocal
set launcher=python
py -3 -c "" >nul 2>&1 && set launcher=py -3
%launcher% "%~dpn0" %*
