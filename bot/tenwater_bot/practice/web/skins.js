// The art. Everything is drawn in cells: the grid begins at 0,0, and a drop is drawn around 0,0.
import { seeded } from "./random.js";

function disc(pen, x, y, radius, squash = 1, turn = 0) {
  pen.beginPath();
  pen.ellipse(x, y, radius, radius * squash, turn, 0, 2 * Math.PI);
}

function fill(pen, style) {
  pen.fillStyle = style;
  pen.fill();
}

function stroke(pen, style, width) {
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.stroke();
}

function wash(pen, { rows, columns }, top, bottom) {
  const shade = pen.createLinearGradient(0, -1, 0, rows + 1);
  shade.addColorStop(0, top);
  shade.addColorStop(1, bottom);
  pen.fillStyle = shade;
  pen.fillRect(-1, -1, columns + 2, rows + 2);
}

function tiles(pen, { rows, columns }, style) {
  for (let at = 0; at < rows * columns; at++) {
    pen.beginPath();
    pen.roundRect(at % columns + 0.03, Math.floor(at / columns) + 0.03, 0.94, 0.94, 0.12);
    fill(pen, style);
  }
}

function gloss(pen, radius) {
  disc(pen, -radius * 0.36, -radius * 0.42, radius * 0.26, 0.6, -0.7);
  fill(pen, "#ffffffcc");
}

export const SKINS = {
  pond: {
    colours: { page: "#f2f8fb", text: "#17394d", accent: "#1479c4" },
    backdrop(pen, grid) {
      wash(pen, grid, "#cfeaf0", "#b5dde3");
      tiles(pen, grid, "#ffffff66");
    },
    drop(pen, radius) {
      const body = pen.createRadialGradient(radius * 0.2, radius * 0.35, 0, 0, 0, radius);
      body.addColorStop(0, "#6fd0ff");
      body.addColorStop(1, "#1174cf");
      disc(pen, 0, 0, radius);
      fill(pen, body);
      gloss(pen, radius);
    },
  },

  garden: {
    colours: { page: "#1d2f22", text: "#eef5df", accent: "#c4e27a" },
    backdrop(pen, grid) {
      const random = seeded(7);
      wash(pen, grid, "#2f5c35", "#21452e");
      for (let leaf = 0; leaf < 150 * (grid.rows + 1) * (grid.columns + 1) / 49; leaf++) {
        const length = 0.5 + random() * 0.8, hue = leaf % 9 ? 75 + random() * 70 : 15 + random() * 30;
        pen.save();
        pen.translate(random() * (grid.columns + 1) - 0.5, random() * (grid.rows + 1) - 0.5);
        pen.rotate(random() * 7);
        pen.beginPath();
        pen.moveTo(-length, 0);
        pen.quadraticCurveTo(0, -length * 0.7, length, 0);
        pen.quadraticCurveTo(0, length * 0.7, -length, 0);
        fill(pen, `hsl(${hue} 48% ${24 + random() * 20}%)`);
        pen.beginPath();
        pen.moveTo(-length, 0);
        pen.lineTo(length, 0);
        stroke(pen, "#0002", 0.02);
        pen.restore();
      }
    },
    drop(pen, radius) {
      disc(pen, 0, 0, radius, 0.92);
      fill(pen, "#d6f4ff55");
      stroke(pen, "#f0fcffcc", 0.035);
      gloss(pen, radius);
    },
  },

  neon: {
    colours: { page: "#0d0b1e", text: "#e9e4ff", accent: "#ff6fd3" },
    backdrop: (pen, grid) => wash(pen, grid, "#171335", "#171335"),
    drop(pen, radius, level) {
      const hue = 250 + level * 67;
      pen.beginPath();
      for (let corner = 0; corner < 6; corner++) {
        pen.lineTo(radius * Math.sin(corner * Math.PI / 3), radius * Math.cos(corner * Math.PI / 3));
      }
      pen.closePath();
      pen.lineJoin = "round";
      fill(pen, `hsl(${hue} 90% 60% / 25%)`);
      stroke(pen, `hsl(${hue} 100% 70%)`, 0.05);
    },
  },

  paper: {
    colours: { page: "#fffaf0", text: "#3b3025", accent: "#b8432e" },
    backdrop(pen, grid) {
      wash(pen, grid, "#f6ecd6", "#f1e3c6");
      pen.beginPath();
      for (let line = 0; line <= grid.columns; line++) {
        pen.moveTo(line, 0);
        pen.lineTo(line, grid.rows);
      }
      for (let line = 0; line <= grid.rows; line++) {
        pen.moveTo(0, line);
        pen.lineTo(grid.columns, line);
      }
      stroke(pen, "#b9a27a", 0.015);
    },
    drop(pen, radius) {
      pen.beginPath();
      pen.arc(0, radius * 0.2, radius * 0.8, -0.73, Math.PI + 0.73);
      pen.lineTo(0, -radius);
      pen.closePath();
      fill(pen, radius > 0.39 ? "#c9482f" : "#2d4a73");
    },
  },
  tiles: {
    colours: { page: "#f7f7f4", text: "#22343a", accent: "#0b7d7a" },
    radius: 0.41,  // of every drop: only its digit tells its size
    backdrop(pen, grid) {
      wash(pen, grid, "#dde7e4", "#dde7e4");
      tiles(pen, grid, "#eef3f1");
    },
    drop(pen, radius, level, size) {
      pen.beginPath();
      pen.roundRect(-radius, -radius, 2 * radius, 2 * radius, 0.6 * radius);
      fill(pen, "#0b7d7a");
      pen.scale(radius / 100, radius / 100);  // a browser rounds a font of under a pixel
      Object.assign(pen, { font: "bold 110px sans-serif", textAlign: "center", fillStyle: "#ffffff" });
      if (size) pen.fillText(size, 0, 40);
    },
  },
};
