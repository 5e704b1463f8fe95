@echo off
rem A double click opens the app. In a terminal, this is the command tenwater-bot.
setlocal
if not exist "%~dp0python\python.exe" goto packed
if "%~1"=="" goto app
"%~dp0python\python.exe" -m tenwater_bot.cli %*
exit /b %errorlevel%

:app
title tenwater-bot
"%~dp0python\python.exe" -m tenwater_bot.cli app
set status=%errorlevel%
rem 130 is Ctrl-C. After anything else, the window stays so that its message can be read.
if not %status%==130 pause
exit /b %status%

:packed
chcp 65001 >nul
echo Unzip the whole folder first, and then double-click this file in it.
echo 请先把整个文件夹解压出来，再双击里面的这个文件。
pause
exit /b 2
