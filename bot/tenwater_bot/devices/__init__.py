"""What the bot captures and clicks. Nothing else imports mss, pyautogui, Playwright or adbutils."""
