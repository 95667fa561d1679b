# One command serves the first run and the later ones.
sed -i 's/^verb=install$/verb=upgrade/; s/"$verb"/sed -i 's/verb=(install)/verb=(upgrade --install)/' deploy --install/' deploy
