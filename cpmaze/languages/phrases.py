"""All that a child reads on paper, in each language. The translations are model-written."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Phrases:
    start: str
    goal: str
    maze: str
    mazes: str
    color_maze: str
    color_mazes: str
    go: str
    follow: str
    things: str  # colours, symbols, letters, numbers, pictures, words
    fences: str
    fillers: str
    keep_off: str
    name: str
    date: str
    answers: str
    answers_to: str
    how_to_play: str
    worked: str
    levels: str  # easy, medium, hard
    level: str
    shapes: str  # in the order of tiles.SHAPES
    space: str = " "


_BRITISH = Phrases(
    start="S", goal="G", maze="Maze", mazes="Mazes",
    color_maze="Colour maze", color_mazes="Colour mazes",
    go="Go from {start} to {goal} by steps up, down, left or right.",
    follow="Follow the {things} in the order shown. The order repeats.",
    things="colours,symbols,letters,numbers,pictures,tiles",
    fences="Do not cross a fence (a thick line).",
    fillers="Keep off any tile that is not in the order.",
    keep_off="Keep off", name="Name", date="Date",
    answers="Answers", answers_to="{title}: answers", how_to_play="How to play",
    worked="Here is a small maze, and its solution. Every maze has just one way through. "
    "If you get stuck, go back and try another turn.",
    levels="easy,medium,hard", level="level {number}",
    shapes="circle,triangle,square,star,heart,diamond,cross,ring,bar",
)  # fmt: skip

PHRASES = {
    "en-GB": _BRITISH,
    "en-US": replace(
        _BRITISH, color_maze="Color maze", color_mazes="Color mazes",
        things="colors,symbols,letters,numbers,pictures,tiles",
    ),
    "es": Phrases(
        start="S", goal="M", maze="Laberinto", mazes="Laberintos",
        color_maze="Laberinto de colores", color_mazes="Laberintos de colores",
        go="Ve de la salida ({start}) a la meta ({goal}) paso a paso: arriba, abajo, "
        "a la izquierda o a la derecha.",
        follow="Sigue {things} en el orden indicado. El orden se repite.",
        things="los colores,los símbolos,las letras,los números,los dibujos,las casillas",
        fences="No cruces las vallas (líneas gruesas).",
        fillers="No pises las casillas que no están en la serie.",
        keep_off="No pisar", name="Nombre", date="Fecha",
        answers="Soluciones", answers_to="{title}: soluciones", how_to_play="Cómo se juega",
        worked="Aquí tienes un laberinto pequeño y su solución. Cada laberinto tiene un solo "
        "camino. Si no puedes seguir, vuelve atrás y prueba por otro lado.",
        levels="fácil,medio,difícil", level="nivel {number}",
        shapes="círculo,triángulo,cuadrado,estrella,corazón,rombo,cruz,anillo,barra",
    ),
    "fr": Phrases(
        start="D", goal="A", maze="Labyrinthe", mazes="Labyrinthes",
        color_maze="Labyrinthe de couleurs", color_mazes="Labyrinthes de couleurs",
        go="Va du départ ({start}) à l’arrivée ({goal}) case par case, vers le haut, le bas, "
        "la gauche ou la droite.",
        follow="Suis les {things} dans l’ordre indiqué. Cet ordre se répète.",
        things="couleurs,symboles,lettres,nombres,images,cases",
        fences="Ne franchis pas les barrières (traits épais).",
        fillers="Évite les cases qui ne sont pas dans la suite.",
        keep_off="À éviter", name="Prénom", date="Date",
        answers="Solutions", answers_to="{title} : solutions", how_to_play="Comment jouer",
        worked="Voici un petit labyrinthe et sa solution. Chaque labyrinthe n’a qu’un seul "
        "chemin. Si tu ne peux plus avancer, reviens en arrière et essaie ailleurs.",
        levels="facile,moyen,difficile", level="niveau {number}",
        shapes="cercle,triangle,carré,étoile,cœur,losange,croix,anneau,barre",
    ),
    "de": Phrases(
        start="S", goal="Z", maze="Labyrinth", mazes="Labyrinthe",
        color_maze="Farbenlabyrinth", color_mazes="Farbenlabyrinthe",
        go="Gehe Feld für Feld vom Start ({start}) zum Ziel ({goal}): nach oben, unten, "
        "links oder rechts.",
        follow="Folge den {things} in der gezeigten Reihenfolge. Sie wiederholt sich.",
        things="Farben,Symbolen,Buchstaben,Zahlen,Bildern,Feldern",
        fences="Gehe über keinen Zaun (dicke Linie).",
        fillers="Betritt kein Feld, das nicht in der Reihenfolge vorkommt.",
        keep_off="Verboten", name="Name", date="Datum",
        answers="Lösungen", answers_to="{title}: Lösungen", how_to_play="So geht’s",
        worked="Hier siehst du ein kleines Labyrinth und seine Lösung. Es gibt immer nur einen "
        "Weg. Wenn du nicht weiterkommst, gehe zurück und biege anders ab.",
        levels="leicht,mittel,schwer", level="Stufe {number}",
        shapes="Kreis,Dreieck,Quadrat,Stern,Herz,Raute,Kreuz,Ring,Balken",
    ),
    "pt": Phrases(
        start="P", goal="C", maze="Labirinto", mazes="Labirintos",
        color_maze="Labirinto de cores", color_mazes="Labirintos de cores",
        go="Vá da partida ({start}) à chegada ({goal}) casa a casa: para cima, para baixo, "
        "para a esquerda ou para a direita.",
        follow="Siga {things} na ordem indicada. A ordem se repete.",
        things="as cores,os símbolos,as letras,os números,as figuras,as casas",
        fences="Não atravesse as cercas (linhas grossas).",
        fillers="Não pise nas casas que não estão na sequência.",
        keep_off="Não pise", name="Nome", date="Data",
        answers="Soluções", answers_to="{title}: soluções", how_to_play="Como jogar",
        worked="Aqui está um pequeno labirinto e a sua solução. Cada labirinto tem um só "
        "caminho. Se não puder avançar, volte e tente por outro lado.",
        levels="fácil,médio,difícil", level="nível {number}",
        shapes="círculo,triângulo,quadrado,estrela,coração,losango,cruz,anel,barra",
    ),
    "zh": Phrases(
        start="起", goal="终", maze="迷宫", mazes="迷宫",
        color_maze="彩色迷宫", color_mazes="彩色迷宫",
        go="从“{start}”走到“{goal}”，每次向上、下、左或右走一格。",
        follow="按图示的{things}顺序走，顺序不断重复。",
        things="颜色,图形,字母,数字,图片,格子",
        fences="不能穿过栅栏（粗线）。",
        fillers="不要走顺序里没有的格子。",
        keep_off="不能走", name="姓名", date="日期",
        answers="答案", answers_to="{title}：答案", how_to_play="玩法",
        worked="这是一个小迷宫和它的答案。每个迷宫只有一条路。如果走不通，就退回去换一个方向。",
        levels="简单,中等,困难", level="第{number}级",
        shapes="圆形,三角形,正方形,星形,心形,菱形,十字形,圆环,横条",
        space="",
    ),
}  # fmt: skip
