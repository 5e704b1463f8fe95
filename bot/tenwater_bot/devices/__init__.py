"""What the bot captures and clicks. Nothing else imports mss or pyautogui."""
