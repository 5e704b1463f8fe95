// Everything that the game says, in each language.
const SPELLED = ["No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"];
const CHINESE = [..."零一两三四五六七八九十"];

export const LANGUAGES = {
  en: {
    name: "Ten Drops",
    level: "Level",
    tank: "Drops left",
    help: "Click a drop to make it grow. The biggest ones burst and splash their neighbours. "
      + "Clear the board before your drops run out.",
    start: "Start",
    instructions: "How to play",
    play: "Play",
    exit: "Exit",
    left: "You have left the game. Reload the page to come back.",
    restart: "New game",
    next: "Next level",
    cleared: "Level cleared!",
    lost: "Out of drops",
    inline: drops => `left: ${drops}`,
    words: drops => `${SPELLED[drops] ?? drops} drops`,
    earned: drops => `You earn ${drops} more.`,
    reached: level => `You reached level ${level}. Press New game to try again.`,
  },
  zh: {
    name: "十滴水",
    level: "关卡",
    tank: "剩余水滴",
    help: "点一下水滴，它就会变大。最大的水滴会破开，溅到四周。请在水用完之前清空棋盘。",
    start: "开始游戏",
    instructions: "游戏说明",
    play: "开始",
    exit: "退出",
    left: "你已离开。刷新页面即可回来。",
    restart: "重新开始",
    next: "下一关",
    cleared: "过关！",
    lost: "游戏结束",
    inline: drops => `${drops}滴水`,
    words: drops => `${CHINESE[drops] ?? drops}滴水`,
    earned: drops => `得到 ${drops} 滴水。`,
    reached: level => `你到达了第 ${level} 关。`,
  },
};
