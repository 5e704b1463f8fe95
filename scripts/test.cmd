@echo off
rem PowerShell and cmd run this file for scripts/test. It hands over to the Python script of that name.
setlocal
set launcher=py -3
%launcher% -V >nul 2>&1
if errorlevel 1 set launcher=python
%launcher% "%~dpn0" %*
